cimport cython

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport best_shape, makes_two_fours, shape_after
from kletka.games.gomoku.solver.ranking cimport Ranking
from kletka.games.gomoku.solver.records cimport *

cpdef enum Mode:
    EXACT  # every move that can matter, so that a failure is a proof too
    LIKELY  # the moves whose odds earn them some of the effort
    FOURS

@cython.final
cdef class Chooser:
    cdef Board board
    cdef Ranking ranking
    cdef Mode mode
    cdef int attacker
    cdef Cells cells
    cdef Choice scratch

    @cython.locals(total=cython.float, share=cython.float)
    cdef void attacks(self, Choice *choice, int plies, float effort, const int *recent) noexcept nogil
    @cython.locals(fouls_matter=cython.bint)
    cdef bint _collect_attacks(self, int plies, float effort) noexcept nogil
    cdef bint _faces_two_fours(self) noexcept nogil
    cdef bint _may_threaten(self, int cell) noexcept nogil
    cdef void collect_defences(self, Cells *cells) noexcept nogil
    cdef int first_defence(self, const Cells *cells, const int *recent) noexcept nogil
    cdef void defences(self, Choice *choice, const Cells *cells, const int *recent) noexcept nogil

cdef void _sort(Choice *choice) noexcept nogil
