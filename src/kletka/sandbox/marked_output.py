"""A bot's output, divided by the moves at which it was printed. Move 0 is the time before any."""

import os
from collections.abc import Sequence

from kletka.sandbox.policy import KB
from kletka.sandbox.streams import read_at

_MARK = b"\x1e"  # then the move's number, and a newline
_KEPT = 64 * KB  # shared evenly by the moves that printed
_KEPT_AT_THE_END = 8 * KB  # where a crash is explained


def read_marked(descriptor: int, marks: Sequence[tuple[int, int]]) -> bytes:
    """Each of `marks` is a move, and the file's size when that move was asked for."""
    moves, starts = zip((0, 0), *marks, strict=True)
    spans = zip(moves, starts, (*starts[1:], os.fstat(descriptor).st_size), strict=True)
    printed = [(move, start, end) for move, start, end in spans if end > start]
    parts = []
    for move, start, end in printed:
        room = max(_KEPT // len(printed), _KEPT_AT_THE_END if move == moves[-1] else 0)
        text = read_shortened(descriptor, start, end, room).replace(_MARK, b"?")
        parts.append(b"%b%d\n%b" % (_MARK, move, text))
    return b"".join(parts)


def read_shortened(descriptor: int, start: int, end: int, room: int) -> bytes:
    """Leaves out the middle of what doesn't fit."""
    if end - start <= 2 * (half := room // 2):
        return read_at(descriptor, end - start, start)
    gap = b"\n[... %d bytes left out ...]\n" % (end - start - 2 * half)
    return read_at(descriptor, half, start) + gap + read_at(descriptor, half, end - half)


def by_move(output: bytes) -> list[tuple[int, bytes]]:
    """Output that has no marks is all of move 0."""
    parts = [part.partition(b"\n") for part in output.split(_MARK)[1:]]
    if output.startswith(_MARK) and all(move.isdigit() and len(move) < 9 for move, *_ in parts):
        return [(int(move), text) for move, _, text in parts]
    return [(0, output)] if output else []


def unmarked(output: bytes) -> bytes:
    return b"".join(text for _, text in by_move(output))
