"""The final tables, and their text for a letter or the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from kletka.contest.models import Tournament
from kletka.contest.period import Period
from kletka.contest.problems import (
    GameProblem,
    game_problems,
    package_problems,
)
from kletka.contest.results import tournaments
from kletka.contest.results.standings import Row, Score, acm_standings
from kletka.report.table import aligned

_ROWS_IN_A_LETTER = 300


@dataclass(frozen=True)
class Tables:
    acm: list[Row]
    tournaments: dict[GameProblem, list[dict[str, Any]]]  # an unplayed one has no rows

    @classmethod
    def compute(cls) -> "Tables":
        period = Period.load()
        return cls(acm_standings(period), tournament_tables(period))

    def figures(self) -> list[list[list[Any]]]:
        """What a letter shows of them, in no language: the ACM table, then each tournament's."""
        acm = [[r.rank, r.nick, r.solved, r.penalty, *map(mark, r.scores)] for r in self.acm]
        played = self.tournaments.values()
        return [
            acm,
            *([[row[name] for name in tournaments.COLUMNS] for row in rows] for rows in played),
        ]


def tournament_tables(period: Period) -> dict[GameProblem, list[dict[str, Any]]]:
    played = dict(Tournament.objects.values_list("problem", "table")) if period.is_over else {}
    return {problem: played.get(problem.key, []) for problem in game_problems()}


def mark(score: Score) -> str:
    """As on ACM boards: +2 is solved after two rejections, and −2 is rejected twice."""
    if score.minute is not None:
        return f"+{score.rejected or ''}"
    return "?" if score.waiting else f"−{score.rejected}" if score.rejected else ""


def as_text(tables: Tables) -> Iterator[str]:
    acm, *played = tables.figures()
    if acm:
        numbers = [str(problem.number) for problem in package_problems()]
        yield from _section(
            _("Problems"), ["#", _("Nick"), _("Solved"), _("Penalty"), *numbers], acm
        )
    for problem, rows in zip(tables.tournaments, played, strict=True):
        title, header = (
            problem.heading,
            ["#", _("Nick"), _("Points"), _("Games"), _("Forfeits")],
        )
        unplayed = [title, _("No tournament: it needs two entries that compile."), ""]
        yield from _section(title, header, rows) if rows else unplayed


def _section(title: str, header: list[str], rows: list[list[Any]]) -> list[str]:
    shown = [header, *([str(cell) for cell in row] for row in rows[:_ROWS_IN_A_LETTER])]
    return [title, *aligned(shown, left={1}), *["…"] * (len(rows) > _ROWS_IN_A_LETTER), ""]
