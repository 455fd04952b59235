"""A board drawn in text. Without row numbers, the bottom row is row 1."""

import re

from kletka.errors import InputError
from kletka.games.gomoku.formats import caption
from kletka.games.gomoku.formats.record import Record, numbered_lines
from kletka.games.gomoku.rules import Cell, Colour
from kletka.translation import gettext

EMPTY = ".+-_*·┼┌┐└┘├┤┬┴"
ROW = re.compile(
    rf"([0-9]{{0,2}})([{re.escape(EMPTY + ''.join(caption.MARKS))}]{{5,}})[0-9]{{0,2}}"
)


def match_row(line: str) -> re.Match[str] | None:
    is_frame = re.fullmatch(r"\s*([+┌└][-─]+[+┐┘]|-{5,}|_{5,})\s*", line)
    return None if is_frame else ROW.fullmatch(re.sub(r"[\s|│─,;()\[\]]", "", line))


def read(text: str) -> Record:
    lines = numbered_lines(text)
    found = [i for i, (_, line) in enumerate(lines) if match_row(line)]
    rows = []
    for place, line in lines[found[0] : found[-1] + 1]:
        row = match_row(line)
        if row is None:
            raise InputError(place + gettext("expected a row of `.`, `X` (black) and `O` (white)"))
        rows.append((place, row[1], row[2]))
    size = len(rows)
    for place, _, marks in rows:
        if len(marks) != size:
            raise InputError(
                place
                + gettext("this row has {cells} cells, but there are {rows} rows").format(
                    cells=len(marks), rows=size
                )
            )
    upwards = [str(number) for number in range(1, size + 1)]
    labels = [label.lstrip("0") for _, label, _ in rows]
    from_top = labels in (upwards, ["", *upwards[:-1]])
    if any(labels) and not from_top and labels not in (upwards[::-1], [*upwards[-2::-1], ""]):
        raise InputError(rows[0][0] + gettext("the rows are not numbered in order"))

    words = [
        (gettext("line {line}: ").format(line=number), line)
        for number, line in enumerate(text.splitlines(), 1)
    ]
    said = caption.read([(place, line) for place, line in words if not match_row(line)])
    record = Record(size=size, turn=said.turn)
    for y, (place, _, marks) in enumerate(rows if from_top else rows[::-1]):
        for x, mark in enumerate(marks):
            for colour in Colour:
                if mark in said.marks[colour]:
                    record.setup[colour].append((Cell(x, y), place))
    if not said.turn and len(record.setup[Colour.WHITE]) == len(record.setup[Colour.BLACK]) + 1:
        raise InputError(
            gettext(
                "there is one O more than X, which is black; add a line `O is black` or `black "
                "to move`"
            )
        )
    return record
