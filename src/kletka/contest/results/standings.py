"""The ACM table: problems solved, then penalty time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from kletka.contest.apps import config
from kletka.contest.models import Entry, EntryStatus
from kletka.contest.period import Period
from kletka.contest.problems import (
    package_problems,
)

PENALTY_MINUTES = 20
_FREE = (EntryStatus.COMPILE.value, EntryStatus.WAITING.value)


@dataclass(frozen=True)
class Score:
    """One entrant on one problem."""

    rejected: int = 0
    waiting: int = 0
    minute: int | None = None  # of the accepted entry

    @property
    def penalty(self) -> int:
        return 0 if self.minute is None else self.minute + PENALTY_MINUTES * self.rejected


@dataclass(frozen=True)
class Row:
    rank: int
    nick: str
    solved: int
    penalty: int
    scores: tuple[Score, ...]


def counted_entries() -> QuerySet[Entry]:
    """Oldest first. An organiser's own entries are trials."""
    listed = Entry.objects.filter(problem__in=config().keys)
    return listed.filter(entrant__disqualified=False, entrant__is_staff=False)


def acm_standings(period: Period) -> list[Row]:
    keys = [problem.key for problem in package_problems()]
    entries = counted_entries().filter(problem__in=keys)
    columns = entries.values_list("entrant__username", "problem", "verdict", "received_at")
    return _ranked(columns, keys, period.start)


def _ranked(
    entries: Iterable[tuple[str, str, str, datetime]], keys: Sequence[str], start: datetime
) -> list[Row]:
    """Each entry is a nick, a problem, a verdict and a time; they come oldest first."""
    tries: dict[str, dict[str, list[tuple[str, datetime]]]] = defaultdict(lambda: defaultdict(list))
    for nick, key, verdict, at in entries:
        tries[nick][key].append((verdict, at))
    scores = {nick: tuple(_score(own[key], start) for key in keys) for nick, own in tries.items()}
    merits = {nick: _merit(row) for nick, row in scores.items()}
    ranks: dict[tuple[int, int, int], int] = {}
    return [
        Row(ranks.setdefault(merit, place), nick, -merit[0], merit[1], scores[nick])
        for place, (nick, merit) in enumerate(
            sorted(merits.items(), key=lambda pair: (pair[1], pair[0].casefold())), 1
        )
    ]


def _score(tries: Iterable[tuple[str, datetime]], start: datetime) -> Score:
    rejected = waiting = 0
    for verdict, at in tries:
        if verdict == EntryStatus.ACCEPTED:
            return Score(rejected, waiting, max(int((at - start).total_seconds() // 60), 0))
        rejected += verdict not in _FREE
        waiting += not verdict
    return Score(rejected, waiting)


def _merit(scores: Sequence[Score]) -> tuple[int, int, int]:
    """Less is better. A tie goes to the one whose last solution came first."""
    minutes = [score.minute for score in scores if score.minute is not None]
    return -len(minutes), sum(score.penalty for score in scores), max(minutes, default=0)
