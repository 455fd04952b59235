cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.engine.kernels cimport LINES, Change, Sums, Weights
from kletka.games.gomoku.engine.records cimport CODES, MOST_PENDING
from kletka.games.gomoku.layout cimport *

cdef uint16_t _LINES[2][CODES]
cdef uint8_t _SHAPE_OF[LINES]

cdef int _side(int code, int place, int step) noexcept
@cython.locals(board=Board)
cdef void _build_tables() noexcept

@cython.final
cdef class Network:
    cdef Board board
    cdef bytearray storage
    cdef Weights *weights
    cdef Sums *sums
    cdef public bint avx2
    cdef int pending_count
    cdef int pending[MOST_PENDING]
    cdef uint32_t seen[4][CELLS]
    cdef Change changes[44]

    cpdef void touch(self, int colour, int cell) noexcept nogil
    @cython.locals(stones="const uint8_t *", codes="const uint32_t *", seen="uint32_t *", count=cython.Py_ssize_t,
        change="Change *", black="const uint16_t *", white="const uint16_t *", after=uint32_t, reach=int, step=cython.Py_ssize_t, cell=cython.Py_ssize_t)
    cdef void _catch_up(self) noexcept nogil
    cpdef int score(self, int colour) noexcept nogil
    cdef void rank(self, int colour, int *moves, int count) noexcept nogil


# Black's line through an empty cell in the low half, and white's in the high half.
cdef inline uint32_t lines_at(Board board, int direction, int cell) noexcept nogil:
    cdef uint32_t code = board.codes[direction][cell]
    return _LINES[board.exact[0]][code & 0xFFFF] | _LINES[board.exact[1]][code >> 16] << 16
