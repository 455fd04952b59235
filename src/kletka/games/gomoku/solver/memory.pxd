cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.solver.records cimport *

@cython.final
cdef class Memory:
    cdef void *table
    cdef Entry *entries
    cdef unsigned long long *pool
    cdef readonly uint64_t buckets, most_buckets, used, capacity
    cdef int words
    cdef public bint stopped
    cdef readonly bint full
    cdef uint64_t busy[BUSY_SLOTS]

    cdef Step *step(self, uint32_t win) noexcept nogil
    cdef Entry *_bucket(self, uint64_t key) noexcept nogil
    cdef void prefetch_entry(self, uint64_t key) noexcept nogil
    cdef Finding recall(self, uint64_t key) noexcept nogil
    cdef void remember(self, uint64_t key, Finding finding) noexcept nogil
    cdef uint32_t keep(self, int move, const Step *draft, const Cells *near, const Cells *far) noexcept nogil
    cdef void load_zones(self, uint32_t win, Cells *near, Cells *far) noexcept nogil
    cpdef int plies(self, uint32_t win) noexcept nogil
    @cython.locals(buckets=uint64_t, old_count=uint64_t, i=uint64_t)
    cpdef grow(self, uint64_t entries)
    @cython.locals(at=uint64_t, to=uint64_t, i=uint64_t)
    cpdef uint32_t collect(self, uint32_t best) noexcept
    cdef uint64_t _mark(self, uint32_t win) noexcept
    cdef uint32_t _moved(self, uint32_t win) noexcept
    cdef uint64_t _length(self, const Step *step) noexcept nogil
