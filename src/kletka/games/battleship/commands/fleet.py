"""Draw legal fleets, each exactly as likely as any other.

A fleet is printed as ten rows, which `kletka battleship check` reads; a blank line parts two.
"""

import json
import random
from argparse import ArgumentParser, Namespace

from kletka.battleship.odds import Odds
from kletka.errors import InputError
from kletka.games.battleship.odds.board_file import read_odds
from kletka.games.battleship.rules import CELLS, SIZE
from kletka.translation import gettext as _

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=1, metavar="N", help=_("default: 1"))
    parser.add_argument(
        "--seed", type=int, metavar="N", help=_("the same seed draws the same fleets")
    )
    parser.add_argument(
        "--board", metavar="FILE", help=_("only fleets that agree with this board, as for `odds`")
    )
    parser.add_argument("--json", action="store_true", help='a line a fleet: {"field": [ROW, ...]}')


def run(args: Namespace) -> int:
    for flag, number in (("--count", args.count), ("--seed", args.seed or 0)):
        if number < 0:
            raise InputError(_("{flag} can't be negative").format(flag=flag))
    odds = Odds() if args.board is None else read_odds(args.board)
    rng = None if args.seed is None else random.Random(args.seed)
    for number in range(args.count):
        field = odds.draw(rng)
        rows = [field[start : start + SIZE] for start in range(0, CELLS, SIZE)]
        if args.json:
            print(json.dumps({"field": rows}))
        else:
            print("\n".join(["", *rows] if number else rows))
    return 0
