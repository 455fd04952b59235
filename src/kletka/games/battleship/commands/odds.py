"""Count the fleets that agree with what is known of the enemy's field, and advise a shot.

A board is ten rows of `.` (unknown), `o` (a miss), `x` (wounded) and `#` (sunk).
Exit status: 0 done, 2 unreadable or no fleet agrees.
"""

import json
import sys
from argparse import ArgumentParser, Namespace

from kletka.battleship.odds import Odds
from kletka.errors import InputError
from kletka.games.battleship.odds.board_file import read_odds
from kletka.games.battleship.rules import CELLS, SIZE, cell_name
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=_("default: standard input"))
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--json", action="store_true", help=_("print the exact counts"))
    mode.add_argument(
        "-i",
        "--interactive",
        action="store_true",
        help=_("advise through a game on paper, from FILE or from the empty board"),
    )


def run(args: Namespace) -> int:
    if args.interactive:
        from kletka.games.battleship.odds.adviser import advise

        if args.file == "-":
            raise InputError(
                _("--interactive reads answers from standard input; name a board file")
            )
        advise(Odds() if args.file is None else read_odds(args.file))
        return 0
    if args.file is None and sys.stdin.isatty():
        print(
            _("Type ten rows of . o x #, then Ctrl-D. For a whole game, add -i."), file=sys.stderr
        )
    odds = read_odds(args.file)
    if args.json:
        decks = [odds.decks[start : start + SIZE] for start in range(0, CELLS, SIZE)]
        shot = None if odds.shot is None else cell_name(odds.shot)
        print(json.dumps({"fleets": odds.fleets, "decks": decks, "shot": shot}))
    else:
        from kletka.games.battleship.odds.heat_map import show

        show(odds)
    return 0
