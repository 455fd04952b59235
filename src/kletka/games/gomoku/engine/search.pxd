cimport cython
from libc.stdint cimport int64_t, uint64_t

from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.engine.candidates cimport list_candidates
from kletka.games.gomoku.engine.records cimport DEEPEST, Tuning
from kletka.games.gomoku.engine.network cimport Network
from kletka.games.gomoku.engine.table cimport Table
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport best_shape, makes_two_fours
from kletka.games.gomoku.solver.fours cimport Fours

cdef float _LOG[MOST_MOVES + 1]

cdef inline int _win_on(int ply) noexcept nogil
cdef inline int _from_further(int score, int plies) noexcept nogil
@cython.locals(log_odds=float)
cdef inline float _log_odds(int points, float least, float most) noexcept nogil

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef readonly Network network
    cdef Fours fours
    cdef readonly Table table
    cdef public Tuning tuning
    cdef public bint stopped
    cdef public int64_t nodes, most_nodes
    cdef int64_t next_look
    cdef public double deadline
    cdef double next_poll
    cdef public object poll
    cdef object error
    cdef public int sight, noise
    cdef public uint64_t seed
    cdef readonly int move, best_score
    cdef int statics[DEEPEST + 2]
    cdef float history[2][CELLS]
    cdef int killers[DEEPEST + 2]
    cdef int root_count
    cdef int root_moves[MOST_MOVES]
    cdef int moves[DEEPEST][MOST_MOVES]

    cpdef void place(self, int colour, int cell) noexcept nogil
    cpdef void remove(self, int colour, int cell) noexcept nogil
    cdef list _legal(self, int colour, list cells, int score)
    @cython.locals(low=int, high=int, width=int, is_steady=bint)
    cdef void _deepen(self, int colour, int depth) noexcept nogil
    cdef int _play(
        self, int colour, int cell, int alpha, int beta, float depth, int ply, bint cuts
    ) noexcept nogil
    @cython.locals(
        score=int, static=int, stored=int, is_scout=bint, is_estimated=bint, lead=float, lag=float
    )
    cdef int _visit(
        self, int colour, int alpha, int beta, float depth, int ply, bint cuts
    ) noexcept nogil
    @cython.locals(
        moves="int *", tried=int, move=int, cell=int, best=int, best_move=int, score=int,
        doubt=float, onward=float, cut=float, reduced=float, most_tries=float, most_doubt=float,
        aim=float, shortfall=float, step=float, is_scout=bint, improving=bint, is_unlikely=bint,
    )
    cdef int _try_moves(
        self, int colour, int alpha, int beta, float depth, int ply, bint cuts, int first
    ) noexcept nogil
    @cython.locals(moves="int *")
    cdef int _order(self, int colour, int count, int ply, int first) noexcept nogil
    @cython.locals(likely=int, least=int)
    cdef void _rank(self, int *moves, int count) noexcept nogil
    cdef int _static(self, int colour) noexcept nogil
    cdef bint _must_stop(self) noexcept nogil
    cdef void _poll(self) noexcept with gil
    cdef inline uint64_t _key(self, int colour) noexcept nogil
