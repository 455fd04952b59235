cimport cython
from libc.stdint cimport uint64_t

from kletka.games.gomoku.training.records cimport (
    AREA, BRANCHES, MOST_NODES, Chances, Edge, Node, Opinion
)
from kletka.games.gomoku.training.state cimport State

cdef Chances _average(const Node *node) noexcept nogil
cdef int _outcome(const Node *node) noexcept nogil
@cython.locals(edge="Edge *", best="Edge *", worth=float, most=float, untried=float, pull=float)
cdef Edge *_most_promising(Node *node) noexcept nogil

@cython.final
cdef class Tree:
    cdef State state
    cdef uint64_t random
    cdef int size, depth, root_played, budget
    cdef float logits[AREA]
    cdef float noise[BRANCHES]
    cdef Edge *path[AREA]
    cdef Node *parents[AREA]
    cdef Node nodes[MOST_NODES]

    cdef void plant(self, int budget) noexcept nogil
    @cython.locals(node="Node *", logit=float, key=float, total=float, top=float)
    cdef void expand(self, const Opinion *opinion) noexcept nogil
    @cython.locals(node="Node *", edge="Edge *")
    cdef bint descend(self) noexcept nogil
    @cython.locals(edge="Edge *", top=float, total=float, share=float, untried=float)
    cdef int conclude(self, Opinion *target) noexcept nogil
    @cython.locals(node="Node *", edge="Edge *")
    cdef void _back_up(self) noexcept nogil
    @cython.locals(edge="Edge *", chosen="Edge *", untried=float)
    cdef Edge *_next_at_root(self) noexcept nogil
    cdef float _gain(self, const Edge *edge, float untried) noexcept nogil
    @cython.locals(edge="Edge *", total=float, weight=float)
    cdef float _untried_lead(self) noexcept nogil
