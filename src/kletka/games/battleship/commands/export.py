"""Print a built-in bot as a contest module: one C++ file, ready to read, change or send in.

From the weakest to the strongest: random, finisher, surveyor, smuggler, champion.
"""

import sys
from argparse import ArgumentParser, Namespace

from kletka.games.battleship.builtin import BUILTINS, builtin_source


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=", ".join(BUILTINS))


def run(args: Namespace) -> int:
    sys.stdout.buffer.write(builtin_source(args.name.removeprefix("builtin:")))
    return 0
