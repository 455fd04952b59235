"""Tells the formats apart, and splits a text into its positions."""

import re
from collections.abc import Iterator

from kletka.errors import InputError
from kletka.games.gomoku.formats import diagram, movelist, offsets, psq, rif, sgf, sgf_syntax
from kletka.games.gomoku.formats.record import Record, numbered_lines
from kletka.translation import gettext

POSITION_LIMIT = 16_000_000  # characters; an SGF file may carry a large tree of comments


def read_record(text: str, size: int | None) -> Record:
    """Reads a text that holds one position. `size` is for a format that may name none."""
    if len(text) > POSITION_LIMIT:
        raise InputError(
            gettext("one position is limited to {limit} characters").format(
                limit=f"{POSITION_LIMIT:,}"
            )
        )
    text = text.removeprefix("\ufeff")
    if _is_rif(text):
        return rif.read(text)
    if sgf_syntax.START.search(text):
        return sgf.read(text, size)
    if psq.HEADER.search(text):
        return psq.read(text)
    if start := psq.rec_start(lines := numbered_lines(text)):
        return psq.read_rec(lines, start)
    if _is_diagram(text):
        return diagram.read(text)
    if offsets.LINE.fullmatch(text.strip().strip('"')):
        return offsets.read(text, size or 15)
    return movelist.read(text)


def split_positions(text: str) -> Iterator[tuple[str, str]]:
    """Each position's text, after the start of a message about it."""
    if _is_rif(text):
        yield from (
            (gettext("game {number}: ").format(number=number), game)
            for number, game in rif.split(text)
        )
        return
    lines = numbered_lines(text)
    if lines and sgf_syntax.START.search(text) and not _is_moves(lines[0][1]):
        for line_number, game in sgf_syntax.split(text):
            yield gettext("the game at line {line}: ").format(line=line_number), game
    elif (
        psq.HEADER.search(text)
        or psq.rec_start(lines)
        or _is_diagram(text)
        or _is_one_numbered_game(lines)
    ):
        yield "", text
    else:
        yield from ((place, line) for place, line in lines if line.strip(",;\t "))


def _is_rif(text: str) -> bool:
    """Either of XML and SGF may quote the other in a comment."""
    start = rif.START.search(text)
    return bool(start and not sgf_syntax.START.search(text, 0, start.start()))


def _is_moves(line: str) -> bool:
    return bool(re.fullmatch(r"([a-z][0-9]+\W*)+", line, re.IGNORECASE))


def _is_diagram(text: str) -> bool:
    return sum(bool(diagram.match_row(line)) for line in text.splitlines()) >= 3


def _is_one_numbered_game(lines: list[tuple[str, str]]) -> bool:
    """Whether the second line goes on with the numbers of the first, as in a game's score."""
    starts = [re.match(r"([0-9]+)[.):\s]+[^\W\d]", line) for _, line in lines]
    numbers = [start[1] for start in starts if start]
    return len(numbers) > 1 and numbers[1] != "1"
