"""Play a Battleship round robin and print the standings.

Every finished game is stored. If the run is stopped, the same command goes on from there.
"""

from argparse import ArgumentParser, Namespace

from kletka.arena.bots import find_bots
from kletka.cli import tournament
from kletka.cli.options import seconds, whole_number
from kletka.games.battleship.game import Battleship
from kletka.sandbox.policy import MB


def configure(parser: ArgumentParser) -> None:
    tournament.configure(parser)
    parser.add_argument(
        "--time", type=seconds, default=Battleship.seconds, metavar="SECONDS",
        help="CPU time for each player in each game (default: 10)",
    )  # fmt: skip
    parser.add_argument(
        "--memory", type=whole_number(1 << 20), default=Battleship.memory // MB, metavar="MB",
        help="for each player (default: 256)",
    )  # fmt: skip


def run(args: Namespace) -> int:
    game = Battleship(args.time, args.trust, memory=args.memory * MB)
    return tournament.run(game, find_bots(args.bots, game.builtin), args)
