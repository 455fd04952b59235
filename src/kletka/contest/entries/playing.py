"""Which of an entrant's bots plays, on the ladder and in the tournament."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Greatest
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import PLAYABLE, Entry, EntryStatus
from kletka.contest.period import Period
from kletka.contest.refusal import Refusal
from kletka.contest.results.standings import counted_entries


def replacing_verdicts() -> tuple[EntryStatus, ...]:
    """Those with which an entry takes the place of any earlier one."""
    return (EntryStatus.PLAYS,) if config().format >= 2 else PLAYABLE


def playing(entries: QuerySet[Entry]) -> dict[tuple[str, str], int]:
    """For each nick and game, the number of the entry that plays.

    That is the last to be chosen or sent with a replacing verdict, or else the last that compiles.
    """
    ranked = entries.filter(verdict__in=PLAYABLE).alias(
        replaces=Q(chosen_at__isnull=False) | Q(verdict__in=replacing_verdicts()),
        since=Greatest("received_at", Coalesce("chosen_at", "received_at")),
    )
    rows = ranked.order_by("replaces", "since", "pk")
    return {
        (nick, key): pk for nick, key, pk in rows.values_list("entrant__username", "problem", "pk")
    }


def playing_instead(entry: Entry) -> int | None:
    """Its author's entry that plays for its problem, which may be this one."""
    own = counted_entries().filter(entrant=entry.entrant_id, problem=entry.problem)
    return next(iter(playing(own).values()), None)


def choosable() -> QuerySet[Entry]:
    return counted_entries().filter(verdict__in=PLAYABLE)


def choose(entry: Entry) -> None:
    """It plays until its author chooses another, or sends one that replaces it."""
    with transaction.atomic():
        if not (period := Period.load()).is_open:
            raise Refusal(_("An entry can be chosen only while the contest is open."))
        if not counted_entries().filter(pk=entry.pk).exists():
            raise Refusal(_("The entries of an organiser, or of a disqualified nick, don't play."))
        if not choosable().filter(pk=entry.pk).update(chosen_at=period.now):
            raise Refusal(_("Only a bot that was tested, and compiles, can play."))


def rule() -> str:
    if EntryStatus.FORFEITS in replacing_verdicts():
        return _("Your last entry that compiles plays in the tournament.")
    return _("Your last entry that passed the tester plays, unless you choose another on the site.")
