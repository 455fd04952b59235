cimport cython
from posix.types cimport clockid_t

@cython.final
cdef class Channel:
    cdef int requests, replies
    cdef clockid_t clock
    cdef double born
    cdef Py_ssize_t filled
    cdef bint cut
    cdef long received
    cdef bytearray unsent
    cdef readonly bint progressed
    cdef char buffer[4096]

    cpdef send(self, bytes line)
    @cython.locals(written=Py_ssize_t)
    cdef Py_ssize_t _write(self, const char *data, Py_ssize_t size) noexcept
    @cython.locals(is_timed=bint)
    cpdef bytes receive(self)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, line=bytes)
    cdef bytes _take_line(self)
    @cython.locals(free=cython.p_char, room=size_t, size=Py_ssize_t)
    cdef bint _fill(self, bint is_timed) except -1
    cdef bint _wait(self) except -1
    cpdef double cpu_seconds(self) except? -1
    cpdef double age(self) except? -1

cdef double _read_clock(clockid_t clock) except? -1
