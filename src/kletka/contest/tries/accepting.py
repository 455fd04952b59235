"""Takes a try. It replaces its author's last one for that problem."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.entries.compilers import choose_language
from kletka.contest.entries.sources import Source
from kletka.contest.models import Entrant, Try
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem, Problem
from kletka.contest.refusal import Refusal
from kletka.contest.tries import opponents
from kletka.languages.language import Language
from kletka.sandbox.policy import KB

INPUT_LIMIT = 256 * KB


def accept_try(
    entrant: Entrant,
    problem: Problem,
    named: Language | None,
    source: Source,
    *,
    opponent: str = "",
    own_input: str | None = None,
    on_all_tests: bool = False,
) -> Try:
    """A bot needs an `opponent`. A solution runs on the samples, unless it is told otherwise."""
    language = choose_language(problem, named, source.files(problem.source_limit))
    if entrant.disqualified:
        raise Refusal(_("This nick is disqualified. Ask the organiser."))
    attempt = Try(entrant=entrant, problem=problem.key, compiler=language.key)
    attempt.file_name, attempt.source = source.safe_name(language, ""), source.content
    if isinstance(problem, GameProblem):
        attempt.opponent = opponent
        if opponent not in opponents.organisers_bots(problem):
            attempt.opponent_entry_id = opponents.ladder_entries(problem).get(opponent)
            if attempt.opponent_entry_id is None:
                raise Refusal(_("That opponent is not on the ladder. Choose another."))
    elif on_all_tests:
        if not Period.load().has_results:
            raise Refusal(_("A try can run on all the tests only after the results."))
        attempt.is_on_all_tests = True
    elif own_input is not None:
        attempt.own_input = _as_test(own_input)
    with transaction.atomic():
        Entrant.objects.select_for_update().get(pk=entrant.pk)  # two clicks take turns
        if not rates.TRIES.allows(str(entrant.pk), timezone.now()):
            words = _("At most %(most)d tries are taken in %(minutes)d minutes.")
            raise Refusal(words % vars(rates.TRIES))
        Try.objects.filter(entrant=entrant, problem=problem.key).delete()
        attempt.save()
    return attempt


def _as_test(text: str) -> bytes:
    """A form sends CR LF, and people leave out the last newline, which every test has."""
    content = text.replace("\r\n", "\n").encode(errors="replace")
    if len(content) > INPUT_LIMIT:
        raise Refusal(_("The input is larger than the limit of %d KB.") % (INPUT_LIMIT // KB))
    return content if content.endswith(b"\n") or not content else content + b"\n"
