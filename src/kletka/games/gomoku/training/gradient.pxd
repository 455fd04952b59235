cimport cython

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.engine.candidates cimport list_candidates
from kletka.games.gomoku.engine.kernels cimport HIDDEN, LINES, WIDTH, Head, Weights
from kletka.games.gomoku.layout cimport *

cdef struct Slopes:
    float rows[2 * LINES][WIDTH]
    Head head

cdef struct Spot:
    int row_count
    int rows[8]
    float sums[WIDTH]
    float slope

@cython.final
cdef class Gradient:
    cdef Board board
    cdef Weights weights
    cdef Slopes slopes
    cdef readonly double value_loss, policy_loss
    cdef int count
    cdef int cells[MOST_MOVES]
    cdef int moves[MOST_MOVES]
    cdef Spot spots[CELLS]
    cdef float pool[WIDTH]
    cdef float hidden[HIDDEN]
    cdef float wishes[WIDTH]
    cdef float pool_slopes[WIDTH]
    cdef float wish_slopes[WIDTH]

    @cython.locals(stones="const unsigned short *", i=int)
    cpdef void add(self, bytes game, int played, int best, float target)
    @cython.locals(spot="Spot *")
    cdef void _see_cells(self, int colour) noexcept
    @cython.locals(odds=float)
    cdef float _run_head(self) noexcept
    @cython.locals(top=float, total=float, logit=float, share=float, spot="Spot *")
    cdef void _judge_moves(self, int colour, int best) noexcept
    @cython.locals(slope=float)
    cdef void _teach_head(self, float error) noexcept
    @cython.locals(spot="Spot *", slope=float)
    cdef void _teach_rows(self) noexcept
