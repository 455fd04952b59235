"""Which of an entrant's bots plays, on the ladder and in the tournament."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import PLAYABLE, Entry, EntryStatus
from kletka.contest.period import Period
from kletka.contest.refusal import Refusal


def replacing_verdicts() -> tuple[EntryStatus, ...]:
    """Those with which an entry takes the place of any earlier one."""
    return (EntryStatus.PLAYS,) if config().format >= 2 else PLAYABLE


def playing(entries: QuerySet[Entry]) -> dict[tuple[str, str], int]:
    """For each nick and game, the number of the entry that plays.

    That is the last to be chosen or sent with a replacing verdict, or else the last that compiles.
    """
    replacing, compiled = replacing_verdicts(), entries.filter(verdict__in=PLAYABLE).order_by()
    columns = ("entrant__username", "problem", "pk", "verdict", "received_at", "chosen_at")
    ranked = sorted(
        (bool(chosen) or verdict in replacing, max(received, chosen or received), pk, nick, key)
        for nick, key, pk, verdict, received, chosen in compiled.values_list(*columns)
    )
    return {(nick, key): pk for *_merit, pk, nick, key in ranked}


def playing_instead(entry: Entry) -> int | None:
    """Its author's entry that plays for its problem, which may be this one."""
    own = Entry.objects.filter(entrant=entry.entrant_id, problem=entry.problem)
    return next(iter(playing(own).values()), None)


def choose(entry: Entry) -> None:
    """It plays until its author chooses another, or sends one that replaces it."""
    with transaction.atomic():
        if not (period := Period.load()).is_open:
            raise Refusal(_("An entry can be chosen only while the contest is open."))
        if not Entry.objects.filter(pk=entry.pk, verdict__in=PLAYABLE).update(chosen_at=period.now):
            raise Refusal(_("Only a bot that was tested, and compiles, can play."))


def rule() -> str:
    if EntryStatus.FORFEITS in replacing_verdicts():
        return _("Your last entry that compiles plays in the tournament.")
    return _("Your last entry that passed the tester plays, unless you choose another on the site.")
