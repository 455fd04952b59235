cimport cython

cdef class Channel:
    cdef double born
    cdef Py_ssize_t filled
    cdef bint cut
    cdef long long received
    cdef readonly bytearray unsent
    cdef public bint progressed
    cdef char buffer[4096]

    cpdef send(self, bytes line)
    cpdef bytes receive(self)
    cpdef double cpu_seconds(self) except? -1
    cpdef double age(self) except? -1
    @cython.locals(size=Py_ssize_t)
    cpdef bytes add(self, bytes data)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, line=bytes)
    cpdef bytes take_line(self)
