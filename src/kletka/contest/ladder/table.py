"""A ladder's table as it was last stored, for pages, letters and the terminal."""

from dataclasses import dataclass

from kletka.contest.apps import config
from kletka.contest.models import Ladder
from kletka.contest.problems import GameProblem, game_problems


@dataclass(frozen=True)
class LadderRow:
    """Up to `elo_high`, a tournament's standing."""

    rank: int | None  # none during its first games
    bot: str
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    elo: int
    elo_low: int
    elo_high: int
    entry: int | None  # a house bot has none
    is_stopped: bool
    has_met_all: bool


def ladder_problems() -> list[GameProblem]:
    return game_problems() if config().has_ladder else []


def rows_of(ladder: Ladder | None) -> list[LadderRow]:
    return [LadderRow(**row) for row in ladder.table] if ladder else []


def table_of(key: str) -> list[LadderRow]:
    return rows_of(Ladder.objects.filter(problem=key).first() if config().has_ladder else None)


def place_of(entry: int | None, table: list[LadderRow]) -> LadderRow | None:
    return next((row for row in table if row.rank and entry and row.entry == entry), None)
