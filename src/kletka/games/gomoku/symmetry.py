"""The eight symmetries of a square board, numbered as in a proof."""

from kletka.games.gomoku.rules import Cell


def image(cell: Cell, symmetry: int, size: int) -> Cell:
    """A symmetry's bit 1 mirrors x, its bit 2 mirrors y, and then its bit 4 swaps them."""
    x = size - 1 - cell.x if symmetry & 1 else cell.x
    y = size - 1 - cell.y if symmetry & 2 else cell.y
    return Cell(y, x) if symmetry & 4 else Cell(x, y)


def inverse(symmetry: int) -> int:
    """Only the two quarter turns don't undo themselves."""
    return symmetry ^ 3 if symmetry in (5, 6) else symmetry
