"""The final tables, and their text for a letter or the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from kletka.contest.models import Tournament
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem, game_problems, package_problems
from kletka.contest.results import tournaments
from kletka.contest.results.standings import Row, problem_standings, total_headings
from kletka.report.table import aligned

_ROWS_IN_A_LETTER = 300


@dataclass(frozen=True)
class Tables:
    problems: list[Row]
    tournaments: dict[GameProblem, list[dict[str, Any]]]  # an unplayed one has no rows

    @classmethod
    def compute(cls) -> "Tables":
        period = Period.load()
        return cls(problem_standings(period), tournament_tables(period))

    def figures(self) -> list[list[list[Any]]]:
        """What a letter shows of them, in no language: the problems', then each tournament's."""
        judged = [[r.rank, r.nick, *r.totals, *(c.mark for c in r.cells)] for r in self.problems]
        played = self.tournaments.values()
        return [
            judged,
            *([[row[name] for name in tournaments.COLUMNS] for row in rows] for rows in played),
        ]


def tournament_tables(period: Period) -> dict[GameProblem, list[dict[str, Any]]]:
    played = dict(Tournament.objects.values_list("problem", "table")) if period.is_over else {}
    return {problem: played.get(problem.key, []) for problem in game_problems()}


def as_text(tables: Tables) -> Iterator[str]:
    judged, *played = tables.figures()
    if judged:
        numbers = [str(problem.number) for problem in package_problems()]
        yield from _section(_("Problems"), ["#", _("Nick"), *total_headings(), *numbers], judged)
    for problem, rows in zip(tables.tournaments, played, strict=True):
        title = problem.heading
        header = ["#", _("Nick"), _("Points"), _("Games"), _("Forfeits")]
        unplayed = [title, _("No tournament: it needs two entries that compile."), ""]
        yield from _section(title, header, rows) if rows else unplayed


def _section(title: str, header: list[str], rows: list[list[Any]]) -> list[str]:
    shown = [header, *([str(cell) for cell in row] for row in rows[:_ROWS_IN_A_LETTER])]
    return [title, *aligned(shown, left={1}), *["…"] * (len(rows) > _ROWS_IN_A_LETTER), ""]
