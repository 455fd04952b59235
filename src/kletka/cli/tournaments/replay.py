"""Show one stored game: the boards, the moves, what the bots printed, and how it ended."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from kletka.arena.store import open_store
from kletka.errors import InputError
from kletka.game.loading import stored_viewer
from kletka.options import whole_number
from kletka.report.games import replay
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    number = whole_number(10**18)
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the tournament's --out"))
    parser.add_argument("game", type=number, metavar="GAME", help=_("its number, from 1"))
    parser.add_argument(
        "--move", type=number, metavar="N", help=_("stop after the game's Nth move")
    )
    parser.add_argument(
        "--trust", action="store_true", help=_("run the stored game's file unconfined, to draw it")
    )


def run(args: Namespace) -> int:
    with open_store(args.folder) as store:
        if (record := store.record(args.game)) is None:
            raise InputError(
                _("{folder}: no game {game}; it holds {count} games").format(
                    folder=args.folder, game=args.game, count=store.count()
                )
            )
        print(
            *replay(stored_viewer(store.settings, trusted=args.trust), record, args.move), sep="\n"
        )
    return 0
