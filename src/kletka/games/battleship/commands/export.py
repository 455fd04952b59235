"""Print a built-in bot as a contest module: one C++ file, ready to read, change or send in.

From the weakest to the strongest: random, finisher, surveyor, smuggler, champion.
`tester` is the home tester: built together with a module in any IDE, it plays that module.
"""

import sys
from argparse import ArgumentParser, Namespace

from kletka.games.battleship.builtin import BUILTINS, builtin_source
from kletka.games.battleship.game import GAME


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=", ".join([*BUILTINS, "tester"]))


def run(args: Namespace) -> int:
    if args.name == "tester":
        sys.stdout.buffer.write(GAME.own_home_testers()["tester.cpp"]())
    else:
        sys.stdout.buffer.write(builtin_source(args.name.removeprefix("builtin:")))
    return 0
