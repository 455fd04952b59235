"""A picture of a board, which the terminal and the pages each draw in their own way."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache

from kletka.translation import gettext

_is_colour = lru_cache(re.compile(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]{3,20}").fullmatch)
_CELL_LIMIT = 10_000


@dataclass(frozen=True)
class Grid:
    """Each row is a string with a character a cell, or a list of short texts. `.` is empty."""

    rows: Sequence[Sequence[str]]
    _: KW_ONLY
    colours: Mapping[str, str] = field(default_factory=dict)  # cells that are drawn as discs
    fills: Mapping[str, str] = field(default_factory=dict)  # cells that are painted whole
    background: str = ""
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    marked: Sequence[tuple[int, int]] = ()  # rows and columns, such as the last move's
    caption: str = ""
    clickable: bool = True  # whether a person who plays can pick a move on it
    plain: bool = False  # the rows are lines of text, and not cells

    def __post_init__(self) -> None:
        rows = self.rows.splitlines() if isinstance(self.rows, str) else self.rows
        # A copy, as the rows may be part of a state that goes on changing.
        object.__setattr__(self, "rows", [r if isinstance(r, str) else list(r) for r in rows])
        if sum(map(len, self.rows)) + len(self.rows) > _CELL_LIMIT:
            raise ValueError(
                gettext("a Grid has at most {limit} cells").format(limit=f"{_CELL_LIMIT:,}")
            )
        labels = [self.row_labels, self.column_labels, [self.caption], self.colours, self.fills]
        try:  # by joining, as a report makes a Grid for every move
            "".join(map("".join, [*(r for r in self.rows if not isinstance(r, str)), *labels]))
        except TypeError:
            raise TypeError(gettext("a Grid's cells, labels and caption are strings")) from None
        if not all(type(row) is type(column) is int for row, column in self.marked):
            raise TypeError(gettext("a Grid's `marked` is a list of (row, column)"))
        for colour in (*self.colours.values(), *self.fills.values(), self.background or "none"):
            if not _is_colour(colour):
                raise ValueError(
                    gettext("{colour} is not a colour such as 'red' or '#d33'").format(
                        colour=repr(colour)
                    )
                )

    def __str__(self) -> str:
        if self.plain:
            return "\n".join([*map("".join, self.rows), self.caption]).rstrip()
        rows = [list(self.column_labels), *map(list, self.rows)]
        width = max((len(cell) for row in rows for cell in row), default=0)
        margin = max(map(len, self.row_labels), default=0)
        labels, marked = ["", *self.row_labels, *[""] * len(rows)], set(map(tuple, self.marked))
        lines = []
        for r, row in enumerate(rows):
            cells = (
                ("[{:>{}}]" if (r - 1, c) in marked else " {:>{}} ").format(cell, width)
                for c, cell in enumerate(row)
            )
            lines.append(f"{labels[r]:>{margin}}{''.join(cells)}".rstrip())
        return "\n".join([*lines[0 if self.column_labels else 1 :], self.caption]).rstrip()


def text_grid(text: str) -> Grid:
    """As much of it as a Grid holds."""
    return Grid(text if len(text) < _CELL_LIMIT else f"{text[: _CELL_LIMIT - 2]}…", plain=True)
