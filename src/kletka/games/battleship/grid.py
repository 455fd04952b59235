"""Reads and draws a 10×10 grid of marks the way people write one."""

import re
from collections.abc import Container, Mapping

from kletka.errors import InputError
from kletka.games.battleship.rules import CELLS, DECK, ROWS, SIZE, WATER
from kletka.text import read_text, source_name
from kletka.translation import gettext

FILE_LIMIT = 1 << 20
FIELD_MARKS = {WATER: WATER, DECK: DECK, "…": WATER * 3}

_SEPARATORS = re.compile(r"""[\s,;|\[\]"'\x1a\u200b\ufeff]""")
_LABEL = re.compile(r"([a-jабвгдежзик]|\d\d?)[:)]?")
_LABEL_DOT = re.compile(r"^\s*(\d\d?|[a-jA-J])\.(?=\s)")
_RUSSIAN_ROWS = "абвгдежзик"


def read_grid(path: str | None, marks: Mapping[str, str]) -> str:
    return parse_grid(read_text(path, FILE_LIMIT), marks, source_name(path))


def parse_grid(text: str, marks: Mapping[str, str], source: str) -> str:
    """The grid's 100 cells. `marks` maps each lower-case spelling of a mark to the mark.

    Row labels, column numbers, separators, blank lines, and words above or below are passed over.
    """
    if "\0" in text:
        raise InputError(_place(source, 1) + gettext("this is not plain text; save it as UTF-8"))
    lines = [
        (number, _SEPARATORS.sub("", _LABEL_DOT.sub(r"\1", line)).lower())
        for number, line in enumerate(text.splitlines(), 1)
    ]
    found = [(number, line) for number, line in lines if _is_mostly_marks(line, marks)]
    if len(found) == 1 and len(found[0][1]) == CELLS:
        number, line = found[0]
        found = [(number, line[start : start + SIZE]) for start in range(0, CELLS, SIZE)]
    elif len(found) < SIZE:
        # Some row is damaged: take in what only resembles one, to name it.
        found = [
            (number, line)
            for number, line in lines
            if _is_mostly_marks(line, marks) or _resembles_row(line, marks)
        ]
    rows = [
        _parse_row(line, row, marks, _place(source, number))
        for row, (number, line) in enumerate(found[:SIZE])
    ]
    if len(found) > SIZE:
        raise InputError(
            _place(source, found[SIZE][0])
            + gettext("an eleventh row; a field has {rows}").format(rows=SIZE)
        )
    if len(found) < SIZE:
        raise InputError(
            _place(source, found[-1][0] if found else 1)
            + gettext(
                "the field ends after {rows} rows; it needs {size}, each of {size} cells ({marks})"
            ).format(rows=len(rows), size=SIZE, marks=_legend(marks))
        )
    return "".join(rows)


def _place(source: str, line: int) -> str:
    return f"{source}: " + gettext("line {line}: ").format(line=line)


def _is_mostly_marks(line: str, marks: Mapping[str, str]) -> bool:
    cells = sum(len(marks.get(character, "")) for character in line)
    letters = sum(character.isalpha() and character not in marks for character in line)
    return 2 * cells > max(len(line), SIZE) and letters < 4


def _resembles_row(line: str, marks: Mapping[str, str]) -> bool:
    label = _LABEL.match(line)
    cells = line[label.end() if label else 0 :]
    return cells[:1] in marks or (
        len(cells) in (SIZE - 1, SIZE) and not marks.keys().isdisjoint(cells)
    )


def _parse_row(packed: str, row: int, marks: Mapping[str, str], place: str) -> str:
    if label := _LABEL.match(packed):
        if label[1] not in (ROWS[row], _RUSSIAN_ROWS[row], str(row), str(row + 1)):
            raise InputError(
                place
                + gettext("row {row} belongs here, not {found}").format(
                    row=ROWS[row], found=repr(label[1])
                )
            )
        packed = packed[label.end() :].removesuffix(label[1])
    if stray := next((character for character in packed if character not in marks), None):
        raise InputError(
            place
            + gettext("{found} is not a cell; use {marks}").format(
                found=repr(stray), marks=_legend(marks)
            )
        )
    cells = "".join(marks[character] for character in packed)
    if len(cells) != SIZE:
        raise InputError(
            place
            + gettext("row {row} has {cells} cells; it needs {size}").format(
                row=ROWS[row], cells=len(cells), size=SIZE
            )
        )
    return cells


def _legend(marks: Mapping[str, str]) -> str:
    *others, last = (repr(mark) for spelling, mark in marks.items() if spelling == mark)
    return gettext("{others} or {last}").format(others=", ".join(others), last=last)


def draw_grid(cells: str, marked: Container[int] = ()) -> list[str]:
    """The grid as lines of equal width, with the `marked` cells in brackets."""
    lines = ["  " + "".join(f" {column} " for column in range(SIZE))]
    for row, label in enumerate(ROWS):
        line = f"{label} "
        for cell in range(row * SIZE, (row + 1) * SIZE):
            mark = cells[cell] if cells[cell].isprintable() else "?"
            line += f"[{mark}]" if cell in marked else f" {mark} "
        lines.append(line)
    return lines
