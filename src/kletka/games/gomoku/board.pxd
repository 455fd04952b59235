cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from kletka.games.gomoku.layout cimport *

cdef uint8_t _SHAPES[2][59049]  # 3 ** 10 codes
cdef signed char _GAPS[2][59049]
cdef int _DIGITS[2 * REACH + 1]
cdef uint64_t _KEYS[2][CELLS]

cdef void _classify(int code, bint exact) noexcept
cdef int _promote(const int *counts, int run) noexcept
@cython.locals(key=uint64_t)
cdef void _build_tables() noexcept

@cython.final
cdef class Board:
    cdef readonly int size, stride, words, empty_count
    cdef readonly bint renju, freestyle
    cdef readonly uint64_t key
    cdef int steps[4]
    cdef bint exact[2]
    cdef const uint8_t *tables[2]
    cdef uint32_t deltas[2][2 * REACH + 1]
    cdef Cells empty
    cdef uint8_t stones[CELLS]
    cdef uint8_t distances[CELLS]
    cdef uint32_t codes[4][CELLS]
    cdef uint8_t shapes[2][4][CELLS]

    cdef void _see_walls(self, int cell) noexcept
    cpdef int cell(self, int x, int y) noexcept nogil
    cpdef bint is_empty(self, int cell) noexcept nogil
    cdef uint64_t stone_key(self, int colour, int cell) noexcept nogil
    cpdef void place(self, int colour, int cell) noexcept nogil
    cpdef void remove(self, int cell) noexcept nogil
    @cython.locals(black="const uint8_t *", white="const uint8_t *")
    cdef inline void _update(self, int colour, int cell, uint32_t sign, int reach) noexcept nogil
    cpdef int shape(self, int colour, int direction, int cell) noexcept nogil
    cdef void collect(self, int colour, int least, Cells *cells) noexcept nogil
    cdef int find(self, int colour, int least, int *found) noexcept nogil
    cdef int spell(self, const Cells *cells, int *found) noexcept nogil
    cdef int gap(self, int colour, int cell) noexcept nogil
    cpdef bint is_forbidden(self, int colour, int cell) noexcept nogil
    cdef bint has_two_threes(self, int colour, int cell) noexcept nogil
    cdef bint _is_real_three(self, int cell, int direction) noexcept nogil
    cdef inline int _count(self, int cell, int least, int most) noexcept nogil
