"""Where a ship can lie. A set of cells is an integer here, with bit `cell` for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kletka.games.battleship.odds.board import HIT, MISSED, SUNK, Board, afloat
from kletka.games.battleship.rules import CELLS, CORNERS, FLEET, SIDES, SIZE, Ship


class Berth(NamedTuple):
    size: int
    decks: int
    taken: int  # the decks and the water around them


def bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def bearing(board: Board, mark: str) -> int:
    return sum(1 << cell for cell, borne in enumerate(board.cells) if borne == mark)


def berths(board: Board) -> list[Berth]:
    """Where each ship afloat can lie, taken alone."""
    missed, wounded, sunk = (bearing(board, mark) for mark in (MISSED, HIT, SUNK))
    left = afloat(board)
    return [
        berth
        for berth in _ALL
        if not berth.decks & missed
        and not berth.taken & sunk
        and left[berth.size] > 0
        and berth.taken & wounded == berth.decks & wounded != berth.decks  # one deck is unhit
    ]


def _berth(ship: Ship) -> Berth:
    around = (near for deck in ship for near in (deck, *SIDES[deck], *CORNERS[deck]))
    return Berth(len(ship), bits(ship), bits(around))


def _strips(cell: int, size: int) -> Iterator[Ship]:
    row, column = divmod(cell, SIZE)
    if column + size <= SIZE:
        yield tuple(range(cell, cell + size))
    if size > 1 and row + size <= SIZE:
        yield tuple(range(cell, cell + size * SIZE, SIZE))


# This order ranks the fleets, and so fixes which fleet a seed draws.
_ALL = [
    _berth(ship)
    for cell in range(CELLS)
    for size in sorted(set(FLEET))
    for ship in _strips(cell, size)
]
