cimport cython
from kletka.sandbox.process cimport Process

cdef dict _CELL_OF, _TURN

@cython.final
cdef class Brain:
    cdef readonly Process process
    cdef readonly double seconds
    cdef object _limits
    cdef bytes _line_end
    cdef bint _knows_board
    cdef double _move_time, _time_left, _increment, _tolerance

    cpdef send(self, bytes lines)
    @cython.locals(allowed=double, spent=double)
    cpdef move(self, moves)
    @cython.locals(limit=double, refused_at=double)
    cdef _await_move(self, int number, double allowed)
