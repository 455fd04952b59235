"""Tell whether a fleet is legal and, if not, why.

A field is ten rows of `.` (water) and `#` (a deck), with or without row and column labels.
Exit status: 0 legal, 1 illegal, 2 unreadable.
"""

import sys
from argparse import ArgumentParser, Namespace

from kletka.games.battleship.grid import FIELD_MARKS, draw_grid, read_grid
from kletka.games.battleship.rules import fleet_flaw
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=_("default: standard input"))


def run(args: Namespace) -> int:
    if args.file is None and sys.stdin.isatty():
        print(_("Type ten rows of . and #, then Ctrl-D."), file=sys.stderr)
    field = read_grid(args.file, FIELD_MARKS)
    flaw = fleet_flaw(field)
    if flaw is None:
        print(_("The fleet is legal."))
        return 0
    print(
        _("The fleet is illegal: {flaw}.").format(flaw=flaw.message),
        *draw_grid(field, flaw.cells),
        sep="\n",
    )
    return 1
