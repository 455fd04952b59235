"""Print a tournament's stored games as JSON Lines, in schedule order."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kletka.arena.store import open_store
from kletka.report.games import game_lines, sgf_lines
from kletka.translation import gettext as _

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the tournament's --out"))
    parser.add_argument("--sgf", action="store_true", help=_("Gomoku games as an SGF collection"))


def run(args: Namespace) -> int:
    with open_store(args.folder) as store:
        for line in sgf_lines(store) if args.sgf else map(json.dumps, game_lines(store)):
            print(line)
    return 0
