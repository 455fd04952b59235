"""The positions that a Gomoku command is given, of which a bad one loses no other."""

import os
import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain

from kletka.errors import InputError
from kletka.games.gomoku.formats.detect import POSITION_LIMIT, split_positions
from kletka.games.gomoku.formats.files import positions_in
from kletka.games.gomoku.rules import Rule, Rules
from kletka.text import decode, printable, read_bytes, source_name
from kletka.translation import gettext as _

SIZE_LIMIT = 128_000_000

_MOVES = re.compile(r"([a-z][0-9]+)+", re.IGNORECASE)
_LINE_OF_MOVES = re.compile(rb"([a-z][0-9]+[ ,]*){2,}\r?\n", re.IGNORECASE)
# A path, a name with a suffix, or a word.
_FILE_NAME = re.compile(r"\S*/\S*|.*\.(?!pass)[a-z]{2,}|(?!pass)[^\W\d]{3}\S*", re.IGNORECASE)

Text = tuple[str, str]  # the start of a message about a position, and its text


def add_positions(parser: ArgumentParser, name: str = "POSITION") -> None:
    parser.add_argument(
        "position", nargs="*", metavar=name,
        help=_(
            "moves such as h8i9g7, or files of positions: move lists, SGF, .psq, .rec, "
            ".rif, .lib, .pos, Gomocup offsets or a diagram (default: standard input)"
        ),
    )  # fmt: skip


def add_size(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        type=int,
        metavar="N",
        help=_("of the board, 5 to 22 (default: the file's, or 15)"),
    )


def add_rule(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        type=str.lower,
        choices=[rule.value for rule in Rule],
        help=_("default: the file's, or freestyle"),
    )


class Batch:
    """`words` are moves or the names of files. A file called `g1` is read only if `files_first`."""

    def __init__(
        self, words: Sequence[str], size: int | None, *, files_first: bool = False
    ) -> None:
        if size is not None:
            Rules(Rule.FREESTYLE, size)  # a bad size is told once, and not for each position
        self.status = 0
        self._words = words or ["-"]
        self.files = self._words if _names_a_file(self._words[0], files_first) else []

    def __iter__(self) -> Iterator[Text]:
        if not self.files:
            yield from list(split_positions(" ".join(self._words))) or [("", "")]
        for path in self.files:
            yield from _piped() if path == "-" else _split(path, read_bytes(path, SIZE_LIMIT))

    @contextmanager
    def carrying_on(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            print(f"kletka: {printable(f'{place}{error}')}", file=sys.stderr)
            self.status = 2
        sys.stdout.flush()


def _names_a_file(word: str, files_first: bool) -> bool:
    if word == "-" or _FILE_NAME.fullmatch(word):
        return True
    return os.path.exists(word) and (files_first or not _MOVES.fullmatch(word))  # noqa: PTH110


def _piped() -> Iterator[Text]:
    """Move lists are answered as they come; any other format must be read to its end."""
    if sys.stdin.isatty():
        print(_("Type or paste positions, and end with Ctrl-D."), file=sys.stderr)
    lines = iter(partial(sys.stdin.buffer.readline, POSITION_LIMIT + 1), b"")
    first = next(lines, b"")
    if not _LINE_OF_MOVES.fullmatch(first):
        yield from _split(source_name(None), first and first + read_bytes(None, SIZE_LIMIT))
        return
    for number, line in enumerate(chain([first], lines), 1):
        place = f"{source_name(None)}: {_('line {line}').format(line=number)}: "
        if len(line) > POSITION_LIMIT:
            problem = _("longer than the limit of {limit} bytes")
            raise InputError(place + problem.format(limit=f"{POSITION_LIMIT:,}"))
        yield from ((place, text) for _line, text in split_positions(decode(line)))


def _split(name: str, content: bytes) -> Iterator[Text]:
    is_empty = True
    try:
        for place, position in positions_in(content):
            is_empty = False
            yield f"{name}: {place}", position
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if is_empty:
        raise InputError(_("{name}: there is no position in it").format(name=name))
