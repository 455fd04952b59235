"""The table of the judged problems, by the contest's `ranking`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import Entry, EntryStatus
from kletka.contest.period import Period
from kletka.contest.problems import package_problems
from kletka.contest.problems.scoring import Scoring

PENALTY_MINUTES = 20
_FREE = (EntryStatus.COMPILE.value, EntryStatus.WAITING.value)


@dataclass(frozen=True)
class Cell:
    """One entrant on one problem."""

    rejected: int = 0
    waiting: int = 0
    minute: int | None = None  # of the accepted entry
    points: float | None = None  # of the best entry, if the ranking is by points

    @property
    def penalty(self) -> int:
        return 0 if self.minute is None else self.minute + PENALTY_MINUTES * self.rejected

    @property
    def mark(self) -> str:
        """As on ACM boards: +2 is solved after two rejections, and −2 is rejected twice."""
        if self.points is not None:
            return f"{self.points}{'?' if self.waiting else ''}"
        if self.minute is not None:
            return f"+{self.rejected or ''}"
        return "?" if self.waiting else f"−{self.rejected}" if self.rejected else ""


@dataclass(frozen=True)
class Row:
    rank: int
    nick: str
    totals: tuple[float, ...]  # under `total_headings()`
    cells: tuple[Cell, ...]


class _Sent(NamedTuple):
    verdict: str
    score: float | None
    at: datetime


def total_headings() -> list[str]:
    headings = {
        "acm": [_("Solved"), _("Penalty")],
        "solved": [_("Solved")],
        "points": [_("Points")],
    }
    return headings[config().ranking]


def counted_entries() -> QuerySet[Entry]:
    """Oldest first. An organiser's own entries are trials."""
    listed = Entry.objects.filter(problem__in=config().keys)
    return listed.filter(entrant__disqualified=False, entrant__is_staff=False)


def problem_standings(period: Period) -> list[Row]:
    sent: dict[str, dict[str, list[_Sent]]] = {p.key: defaultdict(list) for p in package_problems()}
    entries = counted_entries().filter(problem__in=sent)
    for key, nick, verdict, score, at in entries.values_list(
        "problem", "entrant__username", "verdict", "score", "received_at"
    ):
        sent[key][nick].append(_Sent(verdict, score, at))
    columns = []
    for problem in package_problems():
        column = {nick: _cell(own, period.start) for nick, own in sent[problem.key].items()}
        if config().ranking == "points":
            for nick, points in _points(sent[problem.key], problem.scoring()).items():
                column[nick] = replace(column[nick], points=points)
        columns.append(column)
    nicks, empty = {nick for column in columns for nick in column}, Cell()
    return _ranked({nick: tuple(column.get(nick, empty) for column in columns) for nick in nicks})


def _cell(entries: Iterable[_Sent], start: datetime) -> Cell:
    rejected = waiting = 0
    for verdict, _score, at in entries:
        if verdict == EntryStatus.ACCEPTED:
            return Cell(rejected, waiting, max(int((at - start).total_seconds() // 60), 0))
        rejected += verdict not in _FREE
        waiting += not verdict
    return Cell(rejected, waiting)


def _points(sent: Mapping[str, Sequence[_Sent]], scoring: Scoring) -> dict[str, float]:
    """For each nick that has a judged entry, the most that one of them earns."""
    judged = {
        nick: [(entry.verdict, entry.score) for entry in own if entry.verdict not in _FREE]
        for nick, own in sent.items()
    }
    best = scoring.best_of(entry for own in judged.values() for entry in own)
    return {
        nick: _rounded(max(scoring.points_for(*entry, best) for entry in own))
        for nick, own in judged.items()
        if own
    }


def _ranked(cells: Mapping[str, tuple[Cell, ...]]) -> list[Row]:
    totals = {nick: _totals(row) for nick, row in cells.items()}
    merits = {nick: _merit(totals[nick], row) for nick, row in cells.items()}
    order = sorted(cells, key=lambda nick: (merits[nick], nick.casefold()))
    ranks: dict[tuple[float, ...], int] = {}
    return [
        Row(ranks.setdefault(merits[nick], place), nick, totals[nick], cells[nick])
        for place, nick in enumerate(order, 1)
    ]


def _totals(cells: Sequence[Cell]) -> tuple[float, ...]:
    if config().ranking == "points":
        return (_rounded(sum(cell.points or 0 for cell in cells)),)
    solved = sum(cell.minute is not None for cell in cells)
    return (solved, sum(cell.penalty for cell in cells)) if config().ranking == "acm" else (solved,)


def _merit(totals: Sequence[float], cells: Sequence[Cell]) -> tuple[float, ...]:
    """Less is better. By ACM rules, a tie goes to the one whose last solution came first."""
    if config().ranking == "acm":
        return -totals[0], totals[1], max(cell.minute or 0 for cell in cells)
    return (-totals[0],)


def _rounded(points: float) -> float:
    """To hundredths. A whole number is an `int`, so that it prints as one."""
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded
