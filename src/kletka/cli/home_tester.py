"""Print a home tester: one file with which an entrant tries a bot on any computer, without kletka.

It keeps the game's settings that are given here, and speaks the language of this terminal.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import PurePath

from kletka.cli.game_options import add_game_options, given_options
from kletka.errors import InputError
from kletka.game.loading import find_game
from kletka.languages.table import find_language
from kletka.tester.home.export import home_testers
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=_("a name, or a game's file"))
    parser.add_argument(
        "written_in", nargs="?", default="py", metavar="LANGUAGE", help=_("the bot's (default: py)")
    )
    if (words := parser.get_default("words"))[1:] and not words[1].startswith("-"):
        game = find_game(words[1])
        add_game_options(parser, _("settings of {name}").format(name=game.name), game.options())


def run(args: Namespace) -> int:
    testers = home_testers(find_game(args.game).configured(given_options(args)))
    wanted = find_language(args.written_in)
    name = next((name for name in testers if wanted and wanted.takes(name)), None)
    if name is None:
        suffixes = ", ".join(PurePath(name).suffix[1:] for name in testers)
        problem = _("this game has no home tester for {language}, only for {known}")
        raise InputError(problem.format(language=args.written_in, known=suffixes))
    sys.stdout.buffer.write(testers[name]())
    return 0
