"""Print a first bot for a game, to start from. Without a language, print the game's statement."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import PurePath

from kletka.errors import InputError
from kletka.game.loading import find_game
from kletka.languages.table import find_language, language_of_file
from kletka.text import printable
from kletka.translation import gettext as _
from kletka.translation import language


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=_("a name, or a game's file"))
    parser.add_argument(
        "written_in", nargs="?", metavar="LANGUAGE", help=_("such as py, cpp or java")
    )


def run(args: Namespace) -> int:
    game = find_game(args.game)
    if args.written_in is None:
        print(printable(f"# {game.viewer().title(language())}\n\n{game.statement(language())}"))
        return 0
    starters, wanted = game.starters(), find_language(args.written_in)
    name = next((name for name in starters if wanted and language_of_file(name) == wanted), None)
    if name is None:
        suffixes = ", ".join(PurePath(name).suffix[1:] for name in starters)
        raise InputError(
            _("no starter in {written_in}; there are {suffixes}").format(
                written_in=args.written_in, suffixes=suffixes
            )
        )
    sys.stdout.buffer.write(starters[name])
    return 0
