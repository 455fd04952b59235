cimport cython
from kletka.sandbox.channel cimport Channel

cdef int _TICK_MS
cdef double _INSPECTION_SECONDS, _FOREVER

@cython.final
cdef class Process:
    cdef Channel _channel
    cdef object _host, _policy, _descriptors, _ending
    cdef int _pid, _output
    cdef long _output_limit
    cdef double _seconds, _asleep, _inspected
    cdef bint _confined, _threaded, _paused

    cpdef bytes ask(self, bytes request)
    cpdef send(self, bytes lines)
    cpdef bytes receive(self, double deadline)
    cpdef _check_usage(self)
