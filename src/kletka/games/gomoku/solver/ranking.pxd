cimport cython

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport apart, best_shape, second_shape, shape_after
from kletka.games.gomoku.solver.records cimport *

cdef float _WEIGHTS[2 * FEATURES]

@cython.final
cdef class Ranking:
    cdef Board board
    cdef int count, danger
    cdef int recent[3]
    cdef int features[128]
    cdef int scratch[MOST_MOVES]

    cdef void begin(self, int colour, const int *recent) noexcept nogil
    @cython.locals(score=cython.float)
    cdef float odds(self, int colour, int cell, bint defending) noexcept nogil
    cdef void _describe(self, int colour, int cell, bint defending) noexcept nogil
    @cython.locals(count=cython.int, kind=cython.int)
    cdef inline void _describe_line(self, int colour, int side, int cell, int direction) noexcept nogil
    cdef inline void _note(self, int kind, int row, int column) noexcept nogil
