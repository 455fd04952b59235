cimport cython
from kletka.sandbox.channel cimport Channel

cdef double _TICK, _INSPECTION_SECONDS, _LONG_ABSENCE, _FOREVER
cdef Py_ssize_t _UNREAD_LIMIT

@cython.final
cdef class Process:
    cdef readonly object launch
    cdef readonly bint was_unwatched
    cdef Channel _channel
    cdef object _child, _policy, _ending, _watcher, _terminal, _marks
    cdef int _output
    cdef long long _output_limit, _unread_limit
    cdef double _seconds, _inspected, _ticked, _started, _used_before, _earlier_games
    cdef bint _confined, _threaded, _paused

    cpdef bytes ask(self, bytes request)
    cpdef send(self, bytes lines)
    @cython.locals(line=bytes)
    cpdef bytes receive(self, double seconds)
    cpdef mark(self, int move)
    cpdef start_clock(self)
    cpdef double elapsed(self) except? -1
    @cython.locals(waited=double)
    cdef double _since_tick(self) except? -1
    @cython.locals(waited=double)
    cdef _watch(self)
    @cython.locals(age=double, could_be_late=bint)
    cdef _check_usage(self)
