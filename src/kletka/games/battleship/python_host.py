"""Hosts Python modules: turns the referee's lines into calls of `init` and `makemove`."""

import operator
import reprlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from kletka.sandbox import python_runtime
from kletka.sandbox.python_runtime import Module, fail, reply


class Move(NamedTuple):
    r: int
    c: int
    result: str


def serve() -> None:
    python_runtime.serve(_play, ["init", "makemove"])


def _play(module: Module, requests: Iterator[str]) -> None:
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
        fail("fleet", f"init returned {reprlib.repr(field)}, not ten rows of ten characters")
    cells = "".join(rows).encode("latin-1", errors="replace")
    return "".join(chr(cell) if cell in b".#" else f"%{cell:02X}" for cell in cells)


def _spell_shot(shot: Any) -> str:
    try:
        row, column = map(operator.index, shot)
    except (TypeError, ValueError):
        fail("move", f"is {reprlib.repr(shot)}; makemove must return (row, column)")
    return f"{row:d} {column:d}"
