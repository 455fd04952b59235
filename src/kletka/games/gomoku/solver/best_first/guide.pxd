cimport cython

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.engine.network cimport Network

@cython.final
cdef class Guide:
    cdef Board board
    cdef Network network
    cdef float points_a_unit, logits_a_unit

    cpdef void place(self, int colour, int cell) noexcept nogil
    cpdef void remove(self, int colour, int cell) noexcept nogil
    cpdef float value(self, int colour) noexcept nogil
    @cython.locals(total=cython.float)
    cdef void policy(self, int colour, int *moves, int count, float *priors) noexcept nogil
