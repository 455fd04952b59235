"""Tells the formats apart, and splits a text into its positions."""

import re
from collections.abc import Iterator

from kletka.errors import InputError
from kletka.games.gomoku.formats import diagram, movelist, offsets, psq, sgf
from kletka.games.gomoku.formats.record import Record, numbered_lines

POSITION_LIMIT = 4_000_000  # characters; an SGF file may carry a large tree of comments


def read_record(text: str, size: int | None) -> Record:
    """Reads a text that holds one position. Only offsets need the size."""
    if len(text) > POSITION_LIMIT:
        raise InputError(f"one position is limited to {POSITION_LIMIT:,} characters")
    text = text.removeprefix("\ufeff")
    if sgf.START.search(text):
        if len(list(sgf.split(text))) > 1:
            raise InputError("expected one position, but the SGF holds several games")
        return sgf.read(text)
    if psq.HEADER.search(text):
        return psq.read(text)
    if _is_diagram(text):
        return diagram.read(text)
    if offsets.LINE.fullmatch(text.strip().strip('"')):
        return offsets.read(text, size or 15)
    return movelist.read(text)


def split_positions(text: str) -> Iterator[tuple[str, str]]:
    """Each position's text, after the start of a message about it."""
    lines = numbered_lines(text)
    if lines and sgf.START.search(text) and not _is_moves(lines[0][1]):
        for line_number, game in sgf.split(text):
            yield f"the game at line {line_number}: ", game
    elif psq.HEADER.search(text) or _is_diagram(text) or _is_one_numbered_game(lines):
        yield "", text
    else:
        yield from ((place, line) for place, line in lines if line.strip(",;\t "))


def _is_moves(line: str) -> bool:
    return bool(re.fullmatch(r"([a-z][0-9]+\W*)+", line, re.IGNORECASE))


def _is_diagram(text: str) -> bool:
    return sum(bool(diagram.match_row(line)) for line in text.splitlines()) >= 3


def _is_one_numbered_game(lines: list[tuple[str, str]]) -> bool:
    """Whether the second line goes on with the numbers of the first, as in a game's score."""
    starts = [re.match(r"([0-9]+)[.):\s]+[^\W\d]", line) for _, line in lines]
    numbers = [start[1] for start in starts if start]
    return len(numbers) > 1 and numbers[1] != "1"
