cimport cython
from libc.stdint cimport uint64_t

from kletka.games.gomoku.engine.records cimport Finding

@cython.final
cdef class Table:
    cdef unsigned long long *entries
    cdef uint64_t mask, age
    cdef readonly uint64_t size

    cdef Finding recall(self, uint64_t key) noexcept nogil
    @cython.locals(entry=uint64_t)
    cdef void remember(self, uint64_t key, int move, int score, int depth, int bound) noexcept nogil
