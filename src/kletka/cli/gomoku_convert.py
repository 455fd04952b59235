"""Write positions in another format.

Reads move lists, SGF, Piskvork's .psq, Gomocup's offset openings and diagrams.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from kletka.cli.gomoku_input import Batch, add_positions, add_rule, add_size
from kletka.errors import InputError
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Rule

WRITERS: dict[str, Callable[[Position], str]] = {
    "pos": lambda position: position.pos() or "-",
    "sgf": Position.sgf,
    "psq": Position.psq,
    "diagram": lambda position: f"{position}\n{position.turn} to move",
    "svg": Position.svg,
}


def configure(parser: ArgumentParser) -> None:
    add_positions(parser, "FILE")
    parser.add_argument("--to", required=True, type=str.lower, choices=WRITERS)
    add_rule(parser)
    add_size(parser)


def run(args: Namespace) -> int:
    batch = Batch(args.position, args.size, files_first=True)
    texts = list(batch)
    if len(texts) > 1 and args.to not in ("pos", "sgf"):
        raise InputError(f"--to {args.to} holds one position, but there are {len(texts)}")
    lost = set()
    for place, text in texts:
        with batch.carrying_on(place):
            position = Position.parse(text, rule=args.rule, size=args.size)
            print(WRITERS[args.to](position))
            if args.to == "pos" and position.size != (args.size or 15):
                lost.add(f"size; read it with --size {position.size}")
            if args.to not in ("sgf", "svg") and position.rule != (args.rule or Rule.FREESTYLE):
                lost.add(f"rule; read it with --rule {position.rule}")
    for advice in sorted(lost):
        print(f"kletka: --to {args.to} doesn't keep the {advice}", file=sys.stderr)
    return batch.status
