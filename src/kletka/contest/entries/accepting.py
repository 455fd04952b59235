"""Takes an entry, from a letter or from the site."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.entries.compilers import choose_language
from kletka.contest.entries.sources import Source
from kletka.contest.models import Entrant, Entry, Letter
from kletka.contest.period import Period
from kletka.contest.problems import Problem
from kletka.contest.refusal import Refusal
from kletka.languages.language import Language

_SHORTEST_SECRET = 4  # anything shorter turns up in every compiler's message


def accept(
    entrant: Entrant,
    problem: Problem,
    named: Language | None,
    source: Source,
    at: datetime,
    fingerprint: str,
    *,
    letter: Letter | None = None,
    password: str = "",
) -> Entry:
    """Stores the entry once for each fingerprint. Judging finds it there.

    `named` is the compiler that the entrant asked for, if any.
    """
    language = choose_language(problem, named, source.files(problem.source_limit))
    with transaction.atomic():
        if stored := Entry.objects.filter(fingerprint=fingerprint).first():
            return stored
        if not entrant.is_staff:  # an organiser tries the problems before the start
            Period.load().require_open(at)  # here, or a close could slip in before the entry
        if entrant.disqualified:
            raise Refusal(_("This nick is disqualified. Ask the organiser."))
        if not rates.ENTRIES.allows(str(entrant.pk), at):
            raise Refusal(_("At most %(most)d entries an hour are taken.") % vars(rates.ENTRIES))
        secret = password if len(password) >= _SHORTEST_SECRET else ""
        details = {
            "entrant": entrant,
            "problem": problem.key,
            "compiler": language.key,
            "file_name": source.safe_name(language, secret),
            "source": source.content,
            "received_at": at,
            "letter": letter,
            "withheld": secret if secret and source.holds(secret, problem.source_limit) else "",
        }
        return Entry.objects.get_or_create(details, fingerprint=fingerprint)[0]
