cimport cython

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport apart, best_shape, makes_two_fours, second_shape
from kletka.games.gomoku.solver.records cimport *

@cython.final
cdef class Fours:
    cdef Board board
    cdef int tries, least_crossing
    cdef Cells near, far
    cdef int line[MOST_FOURS]
    cdef int fives[MOST_MOVES]
    cdef int moves[MOST_FOURS][MOST_MOVES]

    cdef int find(self, int colour, int plies) noexcept nogil
    cdef int find_thoroughly(self, int colour, int plies) noexcept nogil
    cdef int _continue(self, int colour, int plies, int depth, int last, int forced) noexcept nogil
    cdef int _try(self, int colour, int plies, int depth, int cell) noexcept nogil
    cdef bint _wins_at_once(self, int colour, int cell) noexcept nogil
    cdef void _widen_zones(self, int colour, int cell) noexcept nogil
