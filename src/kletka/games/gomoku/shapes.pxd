# Questions about one cell of a board, inlined into the searches; shapes.pyi repeats them for mypy.

from libc.stdint cimport uint32_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *

cdef inline int best_shape(Board board, int colour, int cell) noexcept nogil:
    return max(
        max(board.shapes[colour][0][cell], board.shapes[colour][1][cell]),
        max(board.shapes[colour][2][cell], board.shapes[colour][3][cell]),
    )

# 1 to 4 for cells that far apart on one line, REACH for a knight's move, otherwise 0.
cdef inline int apart(Board board, int cell, int other) noexcept nogil:
    return board.distances[max(cell - other, other - cell)]

cdef inline int second_shape(Board board, int colour, int cell) noexcept nogil:
    cdef int a = board.shapes[colour][0][cell], b = board.shapes[colour][1][cell]
    cdef int c = board.shapes[colour][2][cell], d = board.shapes[colour][3][cell]
    return max(min(max(a, b), max(c, d)), max(min(a, b), min(c, d)))

cdef inline bint makes_two_fours(Board board, int colour, int cell) noexcept nogil:
    return best_shape(board, colour, cell) >= TWO_FOURS or second_shape(board, colour, cell) >= FOUR

# The shape that `colour` would have, `offset` steps from a new stone of `mover` on `cell`.
cdef inline int shape_after(
    Board board, int colour, int mover, int cell, int direction, int offset
) noexcept nogil:
    cdef uint32_t code = board.codes[direction][cell + offset * board.steps[direction]]
    return board.tables[colour][(code + board.deltas[mover][REACH - offset]) >> 16 * colour & 0xFFFF]
