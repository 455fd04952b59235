"""Play the ladder's waiting games, and print it.

Beside a running `serve`, it waits while that plays them.
"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from kletka.cli.contests import opening
from kletka.sandbox.kernel.cores import core_count
from kletka.text import printable
from kletka.translation import gettext as _

if TYPE_CHECKING:
    from kletka.contest.ladder.table import LadderRow


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    parser.add_argument("--json", action="store_true", help=_("print the standings as JSON"))


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest.judging.queue import judge_next
        from kletka.contest.ladder.steps import play_until
        from kletka.contest.ladder.table import ladder_problems, table_of

        if not (problems := ladder_problems()):
            opening.say(_("This contest has no ladder: that needs a game, and `ladder = true`."))
        while problems and judge_next([problem.key for problem in problems]):
            pass
        play_until(core_count())
        tables = {problem: table_of(problem.key) for problem in problems}
        if args.json:
            ladders = [
                {"problem": problem.key, "number": problem.number, "standings": _standings(table)}
                for problem, table in tables.items()
            ]
            print(json.dumps({"ladders": ladders}))
        else:
            for problem, table in tables.items():
                print(printable("\n".join([problem.heading, *_lines(table), ""])))
    return 0


def _standings(table: "list[LadderRow]") -> list[dict[str, object]]:
    """An entry may have come since the last game, and has no place."""
    rows = (asdict(row) for row in table if row.rank)
    return [{name: row[name] for name in row if name != "has_met_all"} for row in rows]


def _lines(table: "list[LadderRow]") -> list[str]:
    from kletka.report.table import aligned

    header = ["#", _("Bot"), _("Elo"), _("95% interval"), _("Points"), _("Games"), _("Forfeits")]
    stopped = _("stopped: out of time")
    rows = [
        [
            str(row.rank),
            f"{row.bot} ({stopped})" if row.is_stopped else row.bot,
            *(f"{row.elo:+}", f"{row.elo_low:+} .. {row.elo_high:+}"),
            *map(str, (row.points, row.games, row.forfeits)),
        ]
        for row in table
        if row.rank
    ]
    return list(aligned([header, *rows], left={1})) if rows else [_("No entries yet.")]
