"""What a shooter knows of the enemy's field."""

from dataclasses import dataclass

from kletka.errors import InputError
from kletka.games.battleship.grid import parse_grid
from kletka.games.battleship.rules import (
    CELLS,
    DECK,
    FLEET,
    KILLED,
    MISS,
    SIDES,
    SIZE,
    WOUNDED,
    Ship,
    cell_name,
    ship_name,
    ships,
)
from kletka.translation import gettext

UNKNOWN, MISSED, HIT, SUNK = ".", "o", "x", "#"
MARKS = {mark: mark for mark in (UNKNOWN, MISSED, HIT, SUNK)} | {
    "о": MISSED,  # Cyrillic
    "х": HIT,  # Cyrillic
    "×": HIT,
    "…": UNKNOWN * 3,
}


@dataclass(frozen=True)
class Board:
    """100 marks, row by row: `.` unknown, `o` a miss, `x` a wounded deck, `#` a sunk one.

    The water around a sunk ship may be marked or not.
    """

    cells: str = UNKNOWN * CELLS

    def __post_init__(self) -> None:
        if len(self.cells) != CELLS or self.cells.strip(UNKNOWN + MISSED + HIT + SUNK):
            raise InputError(f"a board is {CELLS} marks of '.ox#'; Board.parse reads ten rows")

    @classmethod
    def parse(cls, text: str) -> "Board":
        return cls(parse_grid(text, MARKS, gettext("the board")))

    def __str__(self) -> str:
        return "\n".join(self.cells[start : start + SIZE] for start in range(0, CELLS, SIZE))

    def after(self, cell: int, answer: str) -> "Board":
        """The board once a shot at `cell` is answered `p` (miss), `w` (wounded) or `k` (killed)."""
        if not 0 <= cell < CELLS:
            raise InputError(f"no cell {cell}; cells are numbered 0 to {CELLS - 1}")
        if answer not in (MISS, WOUNDED, KILLED):
            raise InputError(f"no answer {answer!r}; a shot is answered 'p', 'w' or 'k'")
        if self.cells[cell] != UNKNOWN:
            raise InputError(
                gettext("{cell} is already marked {mark}").format(
                    cell=cell_name(cell), mark=repr(self.cells[cell])
                )
            )
        if answer == MISS:
            return marked(self, (cell,), MISSED)
        # Afterwards the marks would show one longer ship, and no mistake.
        for ship in groups(self, SUNK):
            if any(side in ship for side in SIDES[cell]):
                raise InputError(
                    gettext("{cell} touches the sunk ship at {ship}").format(
                        cell=cell_name(cell), ship=ship_name(ship)
                    )
                )
        board = marked(self, (cell,), HIT)
        if answer == WOUNDED:
            return board
        return marked(board, next(ship for ship in groups(board, HIT) if cell in ship), SUNK)


def marked(board: Board, cells: Ship, mark: str) -> Board:
    marks = list(board.cells)
    for cell in cells:
        marks[cell] = mark
    return Board("".join(marks))


def groups(board: Board, marks: str) -> list[Ship]:
    """The cells that have one of `marks`, in groups joined side to side."""
    return ships("".join([DECK if mark in marks else UNKNOWN for mark in board.cells]))


def afloat(board: Board) -> list[int]:
    """By size, the ships not yet sunk; negative where too many are."""
    sunk = [len(ship) for ship in groups(board, SUNK)]
    return [FLEET.count(size) - sunk.count(size) for size in range(max(FLEET) + 1)]
