cimport cython
from posix.types cimport clockid_t

from kletka.sandbox.channel cimport Channel

cdef class Pipes(Channel):
    cdef int requests, replies
    cdef clockid_t clock

    cpdef send(self, bytes line)
    @cython.locals(written=Py_ssize_t)
    cdef Py_ssize_t _write(self, const char *data, Py_ssize_t size) noexcept
    @cython.locals(is_timed=bint)
    cpdef bytes receive(self)
    @cython.locals(free=cython.p_char, room=size_t, size=Py_ssize_t)
    cdef bint _fill(self, bint is_timed) except -1
    cdef bint _wait(self) except -1
    cpdef double cpu_seconds(self) except? -1
    cpdef double age(self) except? -1

cdef double _read_clock(clockid_t clock) except? -1
