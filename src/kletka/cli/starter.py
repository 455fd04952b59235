"""Print a first bot for a game, to start from. Without a language, print the game's statement."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import PurePath

from kletka.errors import InputError
from kletka.game.loading import find_game
from kletka.text import printable
from kletka.translation import language


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a name, or a game's file")
    parser.add_argument("suffix", nargs="?", metavar="LANGUAGE", help="its suffix, as py or cpp")


def run(args: Namespace) -> int:
    game = find_game(args.game)
    starters = {PurePath(name).suffix[1:]: source for name, source in game.starters().items()}
    if args.suffix is None:
        print(printable(f"# {game.viewer().title(language())}\n\n{game.statement(language())}"))
    elif source := starters.get(args.suffix.lower().lstrip(".")):
        sys.stdout.buffer.write(source)
    else:
        raise InputError(f"no starter in {args.suffix}; there are {', '.join(starters)}")
    return 0
