"""Moves by name, as people paste them: `h8i9`, `H8, I9`, `1. h8 i9 2. g7`, `1.h8 2.i9`."""

import re
from collections.abc import Iterable

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move, Record, numbered_lines
from kletka.games.gomoku.rules import Cell
from kletka.translation import gettext

TOKEN = re.compile(
    r"""(?P<move>pass|[a-z][0-9]{1,3}(?![0-9]))
    | (?P<number>[0-9]{1,3})(?![0-9])[.):]*
    | [\s,;.\-–—"'“”‘’()\[\]|]+
    | (?P<other>[^\s,;]{1,20})""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# Russian texts have these for the Latin letters that they look like.
LOOK_ALIKES = str.maketrans("АВСЕНКМОРТасекмор", "ABCEHKMOPTacekmop")
CELL_LOOK_ALIKE = re.compile(r"(?<![^\W\d])[А-я](?=[0-9])")


def read(text: str) -> Record:
    record = Record()
    numberings = {1, 2}  # every move has a number, or every pair has
    numbered = False
    for place, line in numbered_lines(text):
        latin = CELL_LOOK_ALIKE.sub(lambda letter: letter[0].translate(LOOK_ALIKES), line)
        for token in TOKEN.finditer(" ".join(latin.split())):
            count = len(record.played)
            if token["move"]:
                record.played.append((read_move(token["move"]), place))
            elif token["number"]:
                numberings = {n for n in numberings if (int(token["number"]) - 1) * n == count}
                numbered = numbered or count == 0
                if not (numberings and numbered):
                    raise InputError(
                        place
                        + gettext(
                            "move {move}: the number {number} is neither part of a cell such as "
                            "h8 nor this move's number"
                        ).format(move=count + 1, number=token["number"])
                    )
            elif token["other"]:
                raise InputError(
                    place
                    + gettext("move {move}: expected a cell such as h8, not {found}").format(
                        move=count + 1, found=repr(token["other"])
                    )
                )
    return record


def read_moves(text: str) -> list[Move]:
    return [move for move, _ in read(text).played]


def read_move(name: str) -> Move:
    return None if name.strip().lower() == "pass" else Cell.parse(name)


def name_of(move: Move) -> str:
    return "pass" if move is None else str(move)


def write(moves: Iterable[Move]) -> str:
    return "".join(map(name_of, moves))
