from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.shapes cimport makes_two_fours, shape_after

cdef int list_candidates(
    Board board, int colour, int least, int *moves, bint *threatened
) noexcept nogil
cdef void _keep_defences(Board board, int colour, int threat, Cells *cells) noexcept nogil
cdef int _fives(int shape) noexcept nogil
