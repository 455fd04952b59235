cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport best_shape
from kletka.games.gomoku.solver.best_first.cache cimport ReplayCache
from kletka.games.gomoku.solver.fours cimport Fours
from kletka.games.gomoku.solver.best_first.nodes cimport *
from kletka.games.gomoku.solver.best_first.strategies cimport Strategies
from kletka.games.gomoku.solver.best_first.symmetries cimport inverse, turn

@cython.final
cdef class Replay:
    cdef readonly Board board
    cdef readonly Fours fours
    cdef readonly Strategies strategies
    cdef ReplayCache cache
    cdef readonly int winner, loser, failed_at
    cdef readonly uint64_t work
    cdef uint64_t next_poll
    cdef readonly double size
    cdef public bint stopped
    cdef public object poll, error
    cdef Cells near, far
    cdef int fives[MOST_MOVES]

    cpdef uint64_t key(self) noexcept nogil
    cdef void count(self, int work) noexcept nogil
    cdef void _poll(self) noexcept with gil
    cdef int find_fives(self, int colour, int last) noexcept nogil
    cpdef int step(self, uint64_t step, uint32_t current, int last) noexcept nogil
    cdef int _turned_step(self, uint64_t step) noexcept nogil
    cdef int _play(self, int move, uint32_t answers) noexcept nogil
    @cython.locals(size=cython.float, before=cython.double)
    cpdef int answers(self, uint32_t answers, int last) noexcept nogil
    cdef int _answer_four(self, uint32_t answers, int fives) noexcept nogil
    cdef int answer_all(self, uint32_t answers, bint with_delays) noexcept nogil
    cdef int _answer(self, int cell, uint64_t step, uint32_t answers, Cells *near) noexcept nogil
