cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.solver.best_first.nodes cimport *
from kletka.games.gomoku.solver.best_first.pool cimport Pool

@cython.final
cdef class Strategies:
    cdef readonly Pool pool
    cdef readonly uint32_t only_fours

    cdef Answers *at(self, uint32_t answers) noexcept nogil
    cpdef uint64_t after(self, uint32_t answers, int defence) noexcept nogil
    cpdef float size(self, uint64_t step) noexcept nogil
    cdef uint64_t _digest(self, uint64_t digest, uint64_t step) noexcept nogil
    @cython.locals(digest=uint64_t)
    cdef uint32_t keep(self, const Answers *draft) noexcept nogil
    cdef uint32_t keep_single(self, uint64_t otherwise) noexcept nogil
    cpdef uint64_t adopt(self, Strategies source, uint64_t step) noexcept
