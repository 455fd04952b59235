cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport best_shape, makes_two_fours
from kletka.games.gomoku.solver.best_first.guide cimport Guide
from kletka.games.gomoku.solver.best_first.nodes cimport *
from kletka.games.gomoku.solver.best_first.replay cimport Replay
from kletka.games.gomoku.solver.best_first.symmetries cimport *

@cython.final
cdef class Expander:
    cdef Board board
    cdef Guide guide
    cdef Replay replay
    cdef Settings settings
    cdef Node node
    cdef Answers answers
    cdef int moves[MOST_MOVES]
    cdef float priors[MOST_MOVES]

    @cython.locals(odds=cython.float, exponent=cython.float)
    cdef float estimate(self, int mover) noexcept nogil
    cdef int _begin(self, int mover, const Cells *cells) noexcept nogil
    cdef Edge *_add_edge(self, int cell, float weight, float cost) noexcept nogil
    cdef int _likeliest(self, int count) noexcept nogil
    @cython.locals(best=cython.float, doubt=cython.float)
    cdef Node *attacks(self, uint64_t hint) noexcept nogil
    cdef void rate_attack(self, Edge *edge) noexcept nogil
    @cython.locals(size=cython.float, cost=cython.float)
    cdef Node *defences(self, const Node *old, uint64_t otherwise, uint32_t hint) noexcept nogil
    cdef void rate_defence(self, Edge *edge) noexcept nogil
    cdef int _usable_symmetries(self) noexcept nogil
    cdef int _mirror(self, int cell, int symmetries) noexcept nogil
    cdef Answers *list_answers(self, const Node *node) noexcept nogil
