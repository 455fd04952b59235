# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The symmetries of the searches' board, numbered as in a proof."""

import cython

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import EMPTY, FIRST


def image(board: Board, cell: int, symmetry: int) -> int:
    x, y = (cell - FIRST) % board.stride, (cell - FIRST) // board.stride
    if symmetry & 1:
        x = board.size - 1 - x
    if symmetry & 2:
        y = board.size - 1 - y
    if symmetry & 4:
        x, y = y, x
    return FIRST + y * board.stride + x


def inverse(symmetry: int) -> int:
    return symmetry ^ 3 if symmetry in (5, 6) else symmetry


def composed(board: Board, first: int, second: int) -> int:
    """The one symmetry that does both. The cell b1 has a different image under each."""
    target = image(board, image(board, FIRST + 1, first), second)
    both = 0
    while image(board, FIRST + 1, both) != target:
        both += 1
    return both


def turn(board: Board, symmetry: int) -> None:
    """Moves every stone to its image."""
    stones = cython.declare(cython.int[484])
    count = 0
    for cell in range(FIRST, FIRST + board.size * board.stride):
        if board.stones[cell] < EMPTY:
            stones[count] = 2 * cell + board.stones[cell]
            count += 1
            board.remove(cell)
    for i in range(count):
        board.place(stones[i] & 1, image(board, stones[i] >> 1, symmetry))


def symmetries_of(board: Board) -> int:
    """A bit for each symmetry from 1 to 7 that leaves the position as it is."""
    found = 0xFE
    for cell in range(FIRST, FIRST + board.size * board.stride):
        if board.stones[cell] < EMPTY:
            for symmetry in range(1, 8):
                if board.stones[image(board, cell, symmetry)] != board.stones[cell]:
                    found &= ~(1 << symmetry)
    return found


def to_first_image(board: Board, cell: int, symmetries: int) -> int:
    """Of these symmetries, the one that takes the cell to its first image; 0 if it is the first."""
    best = 0
    for symmetry in range(1, 8):
        if symmetries >> symmetry & 1 and image(board, cell, symmetry) < image(board, cell, best):
            best = symmetry
    return best
