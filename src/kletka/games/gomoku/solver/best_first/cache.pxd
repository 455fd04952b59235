cimport cython
from libc.stdint cimport uint64_t

from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.solver.best_first.nodes cimport mixed
from kletka.games.gomoku.solver.best_first.pool cimport address_of

@cython.final
cdef class ReplayCache:
    cdef object storage
    cdef unsigned long long *entries
    cdef readonly uint64_t buckets, most_buckets, stores
    cdef int words

    cdef unsigned long long *_entry(self, uint64_t key, int way) noexcept nogil
    @cython.locals(key=uint64_t)
    cdef uint64_t _key_of(self, const unsigned long long *entry) noexcept nogil
    cdef int recall(self, uint64_t key, Cells *near, float *size) noexcept nogil
    cdef void remember(self, uint64_t key, int plies, const Cells *near, uint64_t size) noexcept nogil
    cdef void _store(self, uint64_t key, const unsigned long long *entry) noexcept nogil
    @cython.locals(i=uint64_t, count=uint64_t)
    cpdef grow(self)
