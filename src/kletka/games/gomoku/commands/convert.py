"""Write positions in another format.

Reads move lists, SGF, Piskvork's .psq and .rec, renju.net's RIF database, RenLib's .lib and .pos,
Gomocup's offset openings and diagrams. Only SGF keeps variations, comments and players.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace

from kletka.errors import InputError
from kletka.games.gomoku.commands.input import Batch, add_positions, add_rule, add_size
from kletka.games.gomoku.formats import sgf
from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.formats.record import Record
from kletka.games.gomoku.formats.tree import GameTree, Node
from kletka.games.gomoku.position import Position, position_of
from kletka.games.gomoku.rules import Rule
from kletka.text import printable
from kletka.translation import gettext as _

WRITERS: dict[str, Callable[[Position], str]] = {
    "pos": lambda position: position.pos() or "-",
    "sgf": Position.sgf,
    "psq": Position.psq,
    "diagram": lambda position: f"{position}\n{position.turn} to move",
    "svg": Position.svg,
}

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    add_positions(parser, "FILE")
    parser.add_argument("--to", required=True, type=str.lower, choices=WRITERS)
    add_rule(parser)
    add_size(parser)


def run(args: Namespace) -> int:
    batch = Batch(args.position, args.size, files_first=True)
    texts = list(batch)
    if len(texts) > 1 and args.to not in ("pos", "sgf"):
        raise InputError(
            _("--to {to} holds one position, but there are {count}").format(
                to=args.to, count=len(texts)
            )
        )
    lost: set[str] = set()
    for place, text in texts:
        with batch.carrying_on(place):
            record = read_record(text, args.size)
            position = position_of(record, args.rule, args.size)
            if args.to == "sgf" and record.tree:
                rule_name = args.rule or record.rule_name or position.rule
                _print_sgf(sgf.write(replace(record.tree, rule_name=rule_name)))
            elif args.to == "sgf" and not record.played:  # a diagram's stones have no order
                root = Node(properties=sgf.setup_properties(position.moves, position.size))
                _print_sgf(sgf.write(GameTree(position.size, position.rule, root=root)))
            else:
                print(WRITERS[args.to](position))
                lost.update(_losses(args, record, position))
    for advice in sorted(lost):
        print(f"kletka: --to {args.to} doesn't keep the {advice}", file=sys.stderr)
    return batch.status


def _print_sgf(text: str) -> None:
    """A file gets the UTF-8 that it declares, whatever the locale."""
    if sys.stdout.isatty():
        print(printable(text))
    else:
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))


def _losses(args: Namespace, record: Record, position: Position) -> Iterator[str]:
    if args.to == "pos" and position.size != (args.size or 15):
        yield f"size; read it with --size {position.size}"
    if args.to not in ("sgf", "svg") and position.rule != (args.rule or Rule.FREESTYLE):
        yield f"rule; read it with --rule {position.rule}"
    for part in record.tree.beyond_main_line() if record.tree else ():
        yield f"{part}; --to sgf does"
