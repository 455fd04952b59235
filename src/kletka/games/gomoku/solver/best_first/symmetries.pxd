from kletka.games.gomoku.board cimport Board
from kletka.games.gomoku.layout cimport *

cpdef int image(Board board, int cell, int symmetry) noexcept nogil
cpdef int inverse(int symmetry) noexcept nogil
cdef int composed(Board board, int first, int second) noexcept nogil
cpdef void turn(Board board, int symmetry) noexcept nogil
cdef int symmetries_of(Board board) noexcept nogil
cdef int to_first_image(Board board, int cell, int symmetries) noexcept nogil
