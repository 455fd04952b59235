"""Play and analyse in the browser, on a site that only this machine reaches. Ctrl-C ends it.

A GAME is a bundled game's name, or a game's file. Each BOT joins the opponents in the GAME before
it, as in `kletka play nim.py mine.py`. Both are read afresh for every game.
"""

import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from kletka.errors import extra
from kletka.game.loading import bundled_games, default_game
from kletka.game.one_file.game import python_source
from kletka.game.one_file.source import is_game_file, is_plain_bot
from kletka.options import bot_help
from kletka.sandbox.backend import IS_PORTABLE
from kletka.translation import gettext as _

HOST = "127.0.0.1"
USUAL_PORT = 8015


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "named",
        nargs="*",
        metavar="GAME|BOT",
        help=_("a BOT is {bot_help}").format(bot_help=bot_help()),
    )
    add(
        "--port",
        type=int,
        metavar="N",
        help=_("0 is any (default: {usual_port}, if it is free)").format(usual_port=USUAL_PORT),
    )
    add("--no-browser", action="store_true", help=_("only print the address"))
    add("--trust", action="store_true", help=_("no confinement for built-ins and BOTs"))


def run(args: Namespace) -> int:
    with extra("web"):
        from kletka.web import server
        from kletka.web.play import main_thread
        from kletka.web.play.application import BODY_LIMIT, application

    site = application(*_games_and_bots(args.named), trusted=args.trust)
    try:
        listener = server.listen(HOST, USUAL_PORT if args.port is None else args.port)
    except server.BusyPortError:
        if args.port is not None:
            raise
        listener = server.listen(HOST, 0)
    serve = partial(server.serve_on, listener, site, body_limit=BODY_LIMIT, threads=8)
    with suppress(KeyboardInterrupt):
        (serving := threading.Thread(target=serve, daemon=True)).start()
        _announce(server.address(HOST, listener), opens_browser=not args.no_browser)
        if IS_PORTABLE and not args.trust:
            print(_("On this system, games against bots need --trust."), file=sys.stderr)
        main_thread.run_jobs(serving)
        return 3
    return 0


def _announce(address: str, *, opens_browser: bool) -> None:
    print(address, flush=True)
    print(_("Open that address in a browser. Ctrl-C ends the site."), file=sys.stderr)
    # Without a desktop, `webbrowser` would start a text browser in this terminal.
    has_desktop = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    if opens_browser and has_desktop:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _games_and_bots(words: Sequence[str]) -> tuple[dict[str, Path], dict[str, list[str]]]:
    """By games' names: the files of the games of one file, and the bots."""
    files = {name: path for name, path in bundled_games().items() if path.is_file()}
    bots: dict[str, list[str]] = {}
    game, plain = None, []
    for word in words:
        name = word.lower().replace("_", "-")
        if is_game_file(python_source(word)):
            game = Path(word).stem.replace("_", "-")
            files = {game: Path(word), **{n: file for n, file in files.items() if n != game}}
        elif name in bundled_games() and not Path(word).exists():  # a folder is one of bots
            game = name
        elif game is None and is_plain_bot(python_source(word.partition("=")[2] or word)):
            plain.append(word)
        else:
            bots.setdefault(game or default_game(), []).append(word)
    return files, bots | {name: plain + bots.get(name, []) for name in files}
