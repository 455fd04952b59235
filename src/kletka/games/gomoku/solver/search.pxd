cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport best_shape, makes_two_fours
from kletka.games.gomoku.solver.choices cimport Chooser, Mode
from kletka.games.gomoku.solver.fours cimport Fours
from kletka.games.gomoku.solver.memory cimport Memory
from kletka.games.gomoku.solver.records cimport *

@cython.final
cdef class Search:
    cdef readonly uint64_t nodes
    cdef readonly object error
    cdef object poll
    cdef Board board
    cdef Chooser chooser
    cdef Fours fours
    cdef Memory memory
    cdef Mode mode
    cdef int attacker, refutation
    cdef bint shared
    cdef uint64_t salt, last_node
    cdef Cells near, far
    cdef int line[MOST_PLIES + 5]
    cdef Frame *frames

    cpdef uint32_t run(
        self, int attacker, bint to_move, Mode mode, int plies, float effort, uint32_t hint,
        uint64_t allowance, bint shared,
    ) noexcept
    cdef void _poll(self) noexcept with gil
    cdef uint32_t _attack(self, int plies, float effort, const Step *hint) noexcept nogil
    cdef int _find_fives(self, int colour, int last, int *fives) noexcept nogil
    @cython.locals(tried=cython.bint, win=uint32_t, grade=cython.int, work=cython.int)
    cdef uint32_t _look_up_or_search(self, int plies, float effort, const Step *hint, int block) noexcept nogil
    cdef uint32_t _reuse(self, uint32_t win, int plies, int block) noexcept nogil
    cdef uint32_t _quick_win(self, int plies) noexcept nogil
    cdef uint32_t _choose_attack(self, int plies, float effort, int tried, int rise) noexcept nogil
    cdef bint _defer(self, Choice *choice, int index) noexcept nogil
    cdef void _mark_busy(self, int cell, int plies, float effort, bint busy) noexcept nogil
    cdef uint32_t _play(self, int cell, int plies, float effort, float later_effort, const Step *hint) noexcept nogil
    cdef uint32_t _defend(self, int move, int plies, float effort, float later_effort, const Step *hint) noexcept nogil
    cdef bint _answer_four(self, int plies, int fives, float effort, const Step *hint) noexcept nogil
    cdef bint _answer_all(self, int plies, float effort, float later_effort, const Step *hint) noexcept nogil
    cdef void _take_zones_of_pass(self, Frame *frame) noexcept nogil
    cdef bint _answer_pass(self, int plies, float effort) noexcept nogil
    cdef bint _answer_needed(self, int plies, float effort, const Step *hint) noexcept nogil
    cdef bint _answer(self, int cell, int plies, float effort, const Step *hint) noexcept nogil
    cdef uint32_t _recall_exchange(self, int cell, int plies) noexcept nogil
    cdef const Step *_hint_after(self, int cell, const Step *draft, const Step *hint) noexcept nogil
