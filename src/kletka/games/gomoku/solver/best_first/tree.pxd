cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.solver.best_first.nodes cimport *
from kletka.games.gomoku.solver.best_first.pool cimport Pool
from kletka.games.gomoku.solver.best_first.strategies cimport Strategies

@cython.final
cdef class Tree:
    cdef readonly Pool pool
    cdef readonly Strategies strategies

    cdef Node *_at(self, uint32_t at) noexcept nogil
    cdef Node *find(self, uint64_t key) noexcept nogil
    cdef Node *keep(self, const Node *draft) noexcept nogil
    @cython.locals(slot=uint64_t)
    cpdef bint adopt(self, Tree source, float least_work)
