"""What the organiser should know about a running contest, in the active language."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.judging.queue import stuck, waiting
from kletka.contest.mail.outbox import given_up, unsent
from kletka.contest.mail.replies import site_address
from kletka.contest.models import Entry, JobFault, Letter, State, Try
from kletka.contest.period import Period, spell
from kletka.contest.problems import checks, game_problems
from kletka.contest.settings.reader import is_outdated

_SHOWN = 5


def status_lines() -> Iterator[str]:
    yield Period.load().summary()
    if count := waiting().count():
        yield _("Entries that wait for a verdict: %d.") % count
    yield from warnings()


def warnings() -> Iterator[str]:
    """What is failing, or may need the organiser."""
    mail, state = config().mail, State.load()
    if state.is_reopened and state.results_at:
        yield _(
            "The new `deadline` has opened the contest again, though the author's solutions are "
            "out. To undo that, put the old one back."
        )
    if is_outdated(config()):
        yield _("contest.toml has changed. Start `kletka contest serve` again to follow it.")
    for problem in game_problems():
        if problem.file and problem.has_changed():
            words = _(
                "%(file)s has changed. Start `kletka contest serve` again to follow it. "
                "The close waits for that."
            )
            yield words % {"file": problem.file.name}
    for fault in JobFault.objects.order_by("since"):
        words = _("Failing since %(since)s, and being tried again: %(why)s")
        yield words % {"since": spell(fault.since), "why": fault.message}
    unlisted = Entry.objects.exclude(problem__in=config().keys)
    counts = {
        _("Entries for a problem that contest.toml no longer lists: %d."): unlisted,
        _("Letters set aside: %d."): Letter.objects.filter(fate=Letter.Fate.SET_ASIDE),
    }
    yield from (words % count for words, rows in counts.items() if (count := rows.count()))
    if count := stuck().count():
        words = _(
            "Entries that can't be judged: %d. The results wait until you mend the cause, "
            "or set their verdicts by hand."
        )
        yield words % count
        for entry in stuck().only("judging_fault")[:_SHOWN]:
            yield _("Entry %(number)d: %(why)s") % {
                "number": entry.pk,
                "why": entry.judging_fault[:500],
            }
    if why := Try.objects.exclude(our_fault="").values_list("our_fault", flat=True).last():
        yield _("A try could not be run: %s") % why[:500]
    yield from checks.warnings()
    yield from _unsent_letters()
    if mail and not mail.smtp:
        yield _("[mail] has no `smtp`, so no letter is sent.")
    if mail and not config().url:
        words = _(
            "Letters link to %(site)s; if entrants can't reach that, set `url` in contest.toml."
        )
        yield words % {"site": site_address()}


def _unsent_letters() -> Iterator[str]:
    kinds = {
        _("Letters not yet sent: %d."): unsent(),
        _("Letters given up: %d. You can send them again from the outgoing letters."): given_up(),
    }
    for words, letters in kinds.items():
        if count := letters.count():
            error = letters.exclude(error="").values_list("error", flat=True).last()
            answer = _("The server says: %s") % error
            yield f"{words % count} {answer}" if error else words % count
