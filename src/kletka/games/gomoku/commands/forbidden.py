"""List the cells that Renju forbids to black, as `POSITION cell,cell` or `POSITION -`."""

from argparse import ArgumentParser, Namespace

from kletka.errors import InputError
from kletka.games.gomoku.commands.input import Batch, add_positions, add_size
from kletka.games.gomoku.main_line import read_main_line
from kletka.games.gomoku.rules import Rule
from kletka.translation import gettext as _

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    add_positions(parser)
    parser.add_argument(
        "--rule", type=str.lower, choices=["renju"], help=_("the only rule that forbids any")
    )
    add_size(parser)


def run(args: Namespace) -> int:
    batch = Batch(args.position, args.size)
    for place, text in batch:
        with batch.carrying_on(place):
            position = read_main_line(place, text, Rule.RENJU, args.size)
            if position.winner() is not None:
                raise InputError(
                    _("the game is already over: {ending}").format(ending=position.ending())
                )
            cells = sorted(map(str, position.forbidden_cells()))
            print(position.pos() or "-", ",".join(cells) or "-")
    return batch.status
