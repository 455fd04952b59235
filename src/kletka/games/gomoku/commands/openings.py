"""Print balanced openings, one a line, for a tournament's --openings.

Without --count it prints builtin:balanced, the set for 15×15 that comes with kletka. With --count
the engine makes new ones.
"""

from argparse import ArgumentParser, Namespace
from itertools import islice

from kletka.errors import InputError
from kletka.games.gomoku.match.openings import OPENING_LIMIT
from kletka.games.gomoku.openings import shipped
from kletka.games.gomoku.openings.generator import balanced_openings
from kletka.games.gomoku.rules import Rule, Rules
from kletka.options import whole_number
from kletka.translation import gettext as _

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    rules = [rule.value for rule in Rule]
    add("--rule", type=str.lower, choices=rules, default="freestyle", help=_("default: freestyle"))
    add("--size", type=int, default=15, metavar="N", help=_("of the board, 5 to 22 (default: 15)"))
    add(
        "--count",
        type=whole_number(OPENING_LIMIT),
        metavar="N",
        help=_("make so many new openings"),
    )
    add("--seed", type=int, metavar="N", help=_("fixes the new openings (default: at random)"))


def run(args: Namespace) -> int:
    rules = Rules(Rule(args.rule), args.size)
    if args.count is None:
        if args.seed is not None:
            raise InputError(_("--seed is for new openings; say how many with --count"))
        print(shipped(rules).read_text(), end="")
        return 0
    for position in islice(balanced_openings(rules, args.seed), args.count):
        print(position.pos(), flush=True)
    return 0
