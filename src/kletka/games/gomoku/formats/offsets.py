"""Gomocup's openings: each move is its offset from the centre, as in `0,0, 1,-1`."""

import re

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Record
from kletka.games.gomoku.rules import Cell
from kletka.translation import gettext

LINE = re.compile(r"[-+]?[0-9]{1,3}(?:[,;\s]+[-+]?[0-9]{1,3})+[,;\s]*")


def read(line: str, size: int) -> Record:
    numbers = [int(number) for number in re.findall(r"[-+]?[0-9]+", line)]
    if len(numbers) % 2:
        raise InputError(
            gettext("move {move}: an offset needs both x and y").format(move=len(numbers) // 2 + 1)
        )
    record = Record()
    for x, y in zip(numbers[::2], numbers[1::2], strict=True):
        cell = Cell(x + size // 2, y + size // 2)
        if min(cell) < 0 or max(cell) >= size:
            raise InputError(
                gettext(
                    "move {move}: the offset {x},{y} from the centre is off the {size}×{size} "
                    "board; check --size, or name cells as in h8"
                ).format(move=len(record.played) + 1, x=x, y=y, size=size)
            )
        record.played.append((cell, ""))
    return record
