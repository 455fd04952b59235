cimport cython
from libc.stdint cimport uint8_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.engine.candidates cimport list_candidates
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport best_shape, makes_two_fours
from kletka.games.gomoku.solver.fours cimport Fours
from kletka.games.gomoku.training.records cimport AREA, Planes

@cython.final
cdef class State:
    cdef readonly Board board
    cdef Fours fours
    cdef readonly int played
    cdef int rule, count
    cdef int cells[AREA]
    cdef int moves[AREA]

    cpdef int play(self, int cell) noexcept nogil
    cdef int follow(self, int cell) noexcept nogil
    cpdef void take_back(self, int played) noexcept nogil
    cdef int judge(self) noexcept nogil
    cdef int index(self, int cell) noexcept nogil
    @cython.locals(place="uint8_t *", may_be_foul=bint)
    cdef void describe(self, Planes *planes) noexcept nogil
