cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.engine.kernels cimport Change, Head, Parameters, Sums
from kletka.games.gomoku.engine.records cimport CODES, MOST_PENDING
from kletka.games.gomoku.layout cimport *

cdef uint16_t _LINES[2][2][CODES]
cdef uint16_t _NO_LINES[CODES]

@cython.final
cdef class Weights:
    cdef bytearray storage
    cdef Parameters *rules

@cython.final
cdef class Network:
    cdef Board board
    cdef Weights weights
    cdef bytearray storage
    cdef const Parameters *parameters
    cdef const Head *head
    cdef Sums *sums
    cdef const uint16_t *tables[2][4]
    cdef public int path
    cdef int pending_count, stale_rows
    cdef int pending[MOST_PENDING]
    cdef uint32_t seen[4][CELLS]
    cdef Change changes[44]

    cpdef void touch(self, int colour, int cell) noexcept nogil
    cpdef int score(self, int colour) noexcept nogil
    cdef void rank(self, int *moves, int count) noexcept nogil
    cdef void refine(self, int *moves, int count) noexcept nogil
    @cython.locals(
        stones="const uint8_t *", codes="const uint32_t *", seen="uint32_t *", change="Change *",
        after=uint32_t, offset=uint32_t, reach=int, count=cython.Py_ssize_t,
        step=cython.Py_ssize_t, cell=cython.Py_ssize_t,
    )
    cdef void _catch_up(self) noexcept nogil
