"""The front page: how one stands on each problem, and which to take up next."""

from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from kletka.contest.apps import config
from kletka.contest.entries.playing import playing
from kletka.contest.mail import replies
from kletka.contest.models import PLAYABLE, Announcement, Entry, EntryStatus
from kletka.contest.period import Period
from kletka.contest.problems import Problem, all_problems
from kletka.contest.results.standings import counted_entries
from kletka.web.site.accounts.access import may_see_standings
from kletka.web.site.entries.verdicts import tone

_ANNOUNCEMENTS_SHOWN = 2


@dataclass(frozen=True)
class Card:
    problem: Problem
    entry: Entry | None  # the visitor's own that counts, or else their last
    count: int  # of the entrants who solved it, or have a bot that plays

    @property
    def tone(self) -> str:
        return tone(self.entry) if self.entry else ""

    @property
    def words(self) -> str:
        return replies.verdict_words(self.entry) if self.entry else ""


def home(request: HttpRequest) -> HttpResponse:
    period, mail = Period.load(), config().mail
    cards = _cards(request) if period.has_started or request.user.is_staff else []
    context = {
        "period": period,
        "cards": cards,
        "announcements": Announcement.objects.all()[:_ANNOUNCEMENTS_SHOWN],
        "next": _next(cards),
        "address": mail.address if mail and mail.imap else None,
        "blank_form": "\n".join(replies.blank_form()),
    }
    return render(request, "site/home.html", context)


def _cards(request: HttpRequest) -> list[Card]:
    own = Entry.objects.filter(entrant=request.user.pk).defer("source", "findings")
    plays = set(playing(own).values())

    def merit(entry: Entry) -> tuple[bool, bool]:
        counts = entry.pk in plays or entry.verdict == EntryStatus.ACCEPTED
        return counts, entry.verdict == EntryStatus.PARTIAL

    shown = {entry.problem: entry for entry in sorted(own, key=merit)}
    counts = _counts() if may_see_standings(request) else {}
    return [Card(each, shown.get(each.key), counts.get(each.key, 0)) for each in all_problems()]


def _counts() -> dict[str, int]:
    good = counted_entries().filter(verdict__in=(EntryStatus.ACCEPTED, *PLAYABLE))
    return dict(good.order_by().values_list("problem").annotate(Count("entrant", distinct=True)))


def _next(cards: list[Card]) -> Card | None:
    """One that is begun and not done, then one not begun, and then a game, which is never done."""
    begun = [card for card in cards if card.entry and card.tone != "success"]
    fresh = [card for card in cards if not card.entry]
    games = [card for card in cards if card.problem.is_game]
    return next(iter(begun + fresh + games), None)
