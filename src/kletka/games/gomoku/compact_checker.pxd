cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

cdef extern from *:
    int lowest_bit "__builtin_ctzll" (uint64_t word)

cdef enum:
    NONE = -1
    WINNER = 1  # what a stone adds to the count of each window that holds it
    LOSER = 8
    MOST_FOURS = 6

cdef struct Cells:
    uint64_t words[8]

cdef inline bint has(const Cells *cells, int cell) noexcept:
    return cells.words[cell >> 6] >> (cell & 63) & 1

cdef inline void add(Cells *cells, int cell) noexcept:
    cells.words[cell >> 6] |= 1ULL << (cell & 63)

cdef inline void flip(Cells *cells, int cell) noexcept:
    cells.words[cell >> 6] ^= 1ULL << (cell & 63)

cdef inline void unite(Cells *cells, const Cells *others) noexcept:
    for word in range(8):
        cells.words[word] |= others.words[word]

cdef struct State:
    Cells stones, winners
    int64_t number

cdef struct Zones:
    Cells near, far

@cython.final
cdef class Checker:
    cdef int size, window_count, depth
    cdef object progress
    cdef const int[::1] starts, words
    cdef dict recent, costly
    cdef readonly int64_t positions
    cdef State state
    cdef Cells board, nowhere
    cdef uint8_t counts[1584]
    cdef int window_cells[1584][5]
    cdef Cells window_sets[1584]
    cdef short windows_at[484][20]
    cdef int windows_at_count[484]
    cdef int path[1000]

    cpdef void place(self, int side, int cell) noexcept
    cdef void _remove(self, int side, int cell) noexcept
    cdef inline int _next_window(self, int count, int start) noexcept
    cdef void _add_windows(self, int count, Cells *cells) noexcept
    cdef int _fives(self, int side, int *found) noexcept
    cdef int _step(self, int target, int current, Zones *zones) except -1
    cdef int _turned_step(self, int target, Zones *zones) except -1
    @cython.locals(before=int64_t, plies=int, near=bytes)
    cdef int _defences(self, int number, Zones *zones) except -1
    @cython.locals(bits=uint64_t)
    cdef int _every_defence(self, int number, Zones *zones) except -1
    cdef int _defence(self, int cell, int number, Zones *zones) except -1
    cdef int _target(self, int number, int cell) noexcept
    cpdef int first_four(self) noexcept
    cdef int _four_within(self, int fours, int last) noexcept
    cdef bint _are_in_line(self, int cell, int other) noexcept
