"""Play and analyse Battleship and Gomoku in the browser, on a site that only this machine reaches.

Each BOT joins the built-in Battleship opponents, and is read afresh for every game.
Ctrl-C ends it.
"""

import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from functools import partial

from kletka.errors import extra
from kletka.options import BOT_HELP

HOST = "127.0.0.1"
USUAL_PORT = 8015


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="*", metavar="BOT", help=BOT_HELP)
    add("--port", type=int, metavar="N", help=f"0 is any (default: {USUAL_PORT}, if it is free)")
    add("--no-browser", action="store_true", help="only print the address")
    add("--trust", action="store_true", help="no confinement for built-ins and BOTs")


def run(args: Namespace) -> int:
    with extra("web"):
        from kletka.web.play.application import BODY_LIMIT, application
        from kletka.web.server import BusyPortError, serve

    def announce(address: str) -> None:
        print(address, flush=True)
        print("Open that address in a browser. Ctrl-C ends the site.", file=sys.stderr)
        # Without a desktop, `webbrowser` would start a text browser in this terminal.
        if not args.no_browser and os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    site = application(args.bots, trusted=args.trust)
    serve_on = partial(serve, site, HOST, body_limit=BODY_LIMIT, ready=announce)
    try:
        serve_on(USUAL_PORT if args.port is None else args.port)
    except BusyPortError:
        if args.port is not None:
            raise
        serve_on(0)
    return 0
