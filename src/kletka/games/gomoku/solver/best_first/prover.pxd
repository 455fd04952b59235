cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.solver.best_first.expander cimport Expander
from kletka.games.gomoku.solver.best_first.guide cimport Guide
from kletka.games.gomoku.solver.best_first.nodes cimport *
from kletka.games.gomoku.solver.best_first.replay cimport Replay
from kletka.games.gomoku.solver.best_first.strategies cimport Strategies
from kletka.games.gomoku.solver.best_first.tree cimport Tree
from kletka.games.gomoku.solver.fours cimport Fours

@cython.final
cdef class Prover:
    cdef readonly Replay replay
    cdef readonly float cost
    cdef Board board
    cdef Guide guide
    cdef Fours fours
    cdef Expander expander
    cdef Settings settings
    cdef Tree tree
    cdef Strategies strategies
    cdef int winner, loser

    cpdef uint64_t run(self, Tree tree, int winner, bint to_move, float budget) noexcept
    cdef bint _may_go_on(self, uint64_t start, float budget) noexcept nogil
    cdef float _share(self, const Edge *edge, uint64_t start, float budget) noexcept nogil
    cdef bint _is_worth_replaying(self, uint64_t step) noexcept nogil
    @cython.locals(is_won=bint)
    cdef uint64_t _attack(self, int last, uint64_t hint, const Node *parent, float budget) noexcept nogil
    cdef uint64_t _search_attacks(self, Node *node, uint64_t hint, const Node *parent, float budget) noexcept nogil
    @cython.locals(is_due=bint)
    cdef Edge *_choose_attack(self, Node *node) noexcept nogil
    @cython.locals(best=uint64_t, fits=bint)
    cdef uint64_t _hint_for(self, int move, uint64_t hint, const Node *parent) noexcept nogil
    cdef uint64_t _play(self, int move, uint32_t hint, float budget) noexcept nogil
    cdef uint32_t _defend(self, int last, uint32_t hint, float budget) noexcept nogil
    cdef uint32_t _answer_four(self, int fives, uint32_t hint, float budget) noexcept nogil
    @cython.locals(is_won=bint)
    cdef uint32_t _evaluate_defence(self, int last, uint32_t hint) noexcept nogil
    cdef Node *_expand_defences(self, const Node *old, uint64_t otherwise, uint32_t hint) noexcept nogil
    cdef uint32_t _search_defences(self, Node *node, uint32_t hint, float budget) noexcept nogil
    @cython.locals(total=cython.float, best=cython.float, urgency=cython.float, cost=cython.float, delays=int, is_open=bint, easiest_first=bint)
    cdef Edge *_choose_defence(self, Node *node) noexcept nogil
    cdef void _visit_defence(self, Node *node, Edge *edge, float budget) noexcept nogil
    cdef void _try_as_pass(self, Edge *edge, uint64_t otherwise) noexcept nogil
    cdef void _finish(self, Node *node) noexcept nogil
    @cython.locals(found=bint)
    cdef void _find_real_fours(self, Node *node, uint32_t answers) noexcept nogil
    cdef bint _is_only_delay(self, int cell, uint32_t answers) noexcept nogil
    cdef void _open_four(self, Edge *edge, uint32_t answers) noexcept nogil
