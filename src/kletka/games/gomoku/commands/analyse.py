"""Show the best moves, each with the mover's chance and the play that is expected.

A chance is the engine's estimate, with a draw counted as half, unless the solver has proved the
result. Ctrl-C prints what is found so far.
"""

import json
import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kletka.games.gomoku.analysis import (
    DEFAULT_SECONDS,
    Analysis,
    Variation,
    analyse,
    check_options,
)
from kletka.games.gomoku.commands.input import Batch, add_positions, add_rule, add_size
from kletka.games.gomoku.commands.solve import first_interrupt, seconds
from kletka.games.gomoku.formats.movelist import name_of
from kletka.games.gomoku.main_line import read_main_line
from kletka.games.gomoku.position import Position
from kletka.translation import gettext as _

IS_FILTER = True
RESULTS = {1: "win", 0.5: "draw", 0: "loss"}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_positions(parser)
    add_rule(parser)
    add_size(parser)
    add("--lines", type=int, default=3, metavar="N", help=_("the most moves to show (default: 3)"))
    add(
        "--time", type=seconds, default=DEFAULT_SECONDS, metavar="SECONDS",
        help=_("for each position (default: %(default)g)"),
    )  # fmt: skip
    add("--threads", type=int, default=1, metavar="N", help=_("default: 1"))
    add("--json", action="store_true", help=_("one JSON object a position"))


def run(args: Namespace) -> int:
    check_options(args.lines, args.time, args.threads)
    batch = Batch(args.position, args.size)
    for place, text in batch:
        with first_interrupt() as interrupted, batch.carrying_on(place):
            position = read_main_line(place, text, args.rule, args.size)
            with _live_text() as show:
                analysis = analyse(
                    position,
                    lines=args.lines,
                    time=args.time,
                    threads=args.threads,
                    progress=lambda found: show(_in_words(position, found)),  # noqa: B023
                    stop=interrupted.is_set,
                )
            print(_as_json(position, analysis) if args.json else _in_words(position, analysis))
        if interrupted.is_set():
            return 130
    return batch.status


@contextmanager
def _live_text() -> Iterator[Callable[[str], None]]:
    """Shows text on a terminal's standard error, each in place of the last, and then erases it."""
    rows = 0

    def show(text: str) -> None:
        nonlocal rows
        if sys.stderr.isatty():
            columns, height = shutil.get_terminal_size()
            shown = [line[: columns - 1] for line in text.splitlines()[: height - 1]]
            erase = f"\x1b[{rows}F\x1b[J" if rows else ""
            print(erase, *(f"{line}\n" for line in shown), sep="", end="", file=sys.stderr)
            rows = len(shown)

    try:
        yield show
    finally:
        show("")


def _in_words(position: Position, analysis: Analysis) -> str:
    heading = f"{position.pos() or '-'} {position.turn} to move"
    if not analysis.lines:
        return f"{heading}: every empty cell is forbidden"
    rows = [f"  {_verdict(each):<13}{' '.join(map(name_of, each.line))}" for each in analysis.lines]
    return "\n".join([f"{heading}, depth {analysis.depth}", *rows])


def _verdict(variation: Variation) -> str:
    return f"proved {RESULTS[variation.chance]}" if variation.proved else f"{variation.chance:.1%}"


def _as_json(position: Position, analysis: Analysis) -> str:
    lines = [
        {
            "move": name_of(variation.move),
            "chance": round(variation.chance, 4),
            "line": [name_of(move) for move in variation.line],
            "proved": variation.proved,
        }
        for variation in analysis.lines
    ]
    return json.dumps({"position": position.pos(), "lines": lines, "depth": analysis.depth})
