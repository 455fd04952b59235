cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.solver.best_first.nodes cimport *
from kletka.games.gomoku.solver.best_first.replay cimport Replay
from kletka.games.gomoku.solver.best_first.strategies cimport Strategies
from kletka.games.gomoku.solver.best_first.symmetries cimport image, inverse, turn

@cython.final
cdef class Exporter:
    cdef Replay replay
    cdef Board board
    cdef Strategies strategies
    cdef int winner, loser
    cdef dict cells, numbers
    cdef object numbering

    cdef (int, uint32_t) _resolve(self, uint64_t step, uint32_t current) noexcept
    cdef bint _is_legal(self, int cell) noexcept
    cdef object _number(self, uint64_t step, uint32_t current)
    cdef tuple _number_answers(self, uint32_t answers)
