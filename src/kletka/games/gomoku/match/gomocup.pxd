cimport cython
from kletka.sandbox.process cimport Process

cdef dict _CELL_OF, _TURN

@cython.final
cdef class Brain:
    cdef readonly Process process
    cdef readonly double seconds
    cdef object _limits
    cdef bint _knows_board
    cdef double _move_time, _time_left, _increment, _tolerance

    @cython.locals(allowed=double, started=double, spent=double)
    cpdef move(self, moves)
    cdef _await_move(self, int number, double deadline, double allowed)
