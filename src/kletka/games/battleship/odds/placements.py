"""Where a ship can lie. A set of cells is an integer here, with bit `cell` for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kletka.games.battleship.odds.board import HIT, MISSED, SUNK, Board, afloat
from kletka.games.battleship.rules import CELLS, CORNERS, FLEET, SIDES, SIZE, Ship


class Placement(NamedTuple):
    size: int
    decks: int
    taken: int  # the decks and the water around them


def bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def cells_marked(board: Board, mark: str) -> int:
    return sum(1 << cell for cell, own in enumerate(board.cells) if own == mark)


def placements(board: Board) -> list[Placement]:
    """Where each ship afloat can lie, taken alone."""
    missed, wounded, sunk = (cells_marked(board, mark) for mark in (MISSED, HIT, SUNK))
    left = afloat(board)
    return [
        ship
        for ship in _ALL
        if not ship.decks & missed
        and not ship.taken & sunk
        and left[ship.size] > 0
        and ship.taken & wounded == ship.decks & wounded != ship.decks  # one deck is unhit
    ]


def _placement(ship: Ship) -> Placement:
    around = (near for deck in ship for near in (deck, *SIDES[deck], *CORNERS[deck]))
    return Placement(len(ship), bits(ship), bits(around))


def _ships_from(cell: int, size: int) -> Iterator[Ship]:
    row, column = divmod(cell, SIZE)
    if column + size <= SIZE:
        yield tuple(range(cell, cell + size))
    if size > 1 and row + size <= SIZE:
        yield tuple(range(cell, cell + size * SIZE, SIZE))


# This order ranks the fleets, and so fixes which fleet a seed draws.
_ALL = [
    _placement(ship)
    for cell in range(CELLS)
    for size in sorted(set(FLEET))
    for ship in _ships_from(cell, size)
]
