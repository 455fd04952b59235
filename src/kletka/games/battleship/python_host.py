"""Hosts Python modules: turns the referee's lines into calls of `init` and `makemove`."""

import operator
import reprlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from kletka.games.battleship.phrases import FIELD_NOT_ROWS, SHOT_NOT_A_PAIR
from kletka.languages.python import runtime
from kletka.languages.python.runtime import Module, fail, reply


class Move(NamedTuple):
    r: int
    c: int
    result: str


def serve() -> None:
    runtime.serve(play, ["init", "makemove"])


def play(module: Module, requests: Iterator[str]) -> None:
    reply(_spell_field(module.init()))
    for request in requests:
        _, result, *rest = request.split()
        shots = zip(map(int, rest[::3]), map(int, rest[1::3]), rest[2::3], strict=True)
        reply(_spell_shot(module.makemove(result.replace("-", " "), list(map(Move._make, shots)))))


def _spell_field(field: Any) -> str:
    try:
        rows = ["".join(row) for row in (field.split() if isinstance(field, str) else field)]
    except TypeError:
        rows = []
    if list(map(len, rows)) != [10] * 10:
        fail("fleet", FIELD_NOT_ROWS(answer=reprlib.repr(field)))
    cells = "".join(rows).encode("latin-1", errors="replace")
    return "".join(chr(cell) if cell in b".#" else f"%{cell:02X}" for cell in cells)


def _spell_shot(shot: Any) -> str:
    try:
        row, column = map(operator.index, shot)
    except (TypeError, ValueError):
        fail("move", SHOT_NOT_A_PAIR(answer=reprlib.repr(shot)))
    return f"{row:d} {column:d}"
