cimport cython
from kletka.sandbox.process cimport Process

cdef dict _CELL_OF, _TURN

@cython.final
cdef class Brain:
    cdef readonly Process process
    cdef readonly double seconds
    cdef object _limits, _game
    cdef bytes _line_end
    cdef bint _knows_board
    cdef double _move_time, _time_left, _increment, _tolerance

    cpdef send(self, bytes lines)
    cpdef move(self, moves)
    @cython.locals(allowed=double, spent=double)
    cdef _ask(self, bytes request, int number, bint is_swap2)
    @cython.locals(limit=double, refused_at=double)
    cdef _await_answer(self, int number, double allowed, bint is_swap2)
