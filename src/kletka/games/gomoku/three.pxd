cimport cython

cdef int SIDE, NO_CELL

@cython.final
cdef class _Stones:
    cdef unsigned lines[88]
    cdef unsigned forks[15]
    cdef unsigned char follow_up[256]
    cdef int count, first_five, last_five

    cdef void clear(self) noexcept
    cdef void add(self, int x, int y) noexcept
    cdef void find_threats(self, _Stones other) noexcept
    cdef int first_fork(self, int forced) noexcept

@cython.final
cdef class _Numbers:
    cdef bytes content
    cdef Py_ssize_t next, end, line

    @cython.locals(byte=cython.uchar)
    cdef bint more(self, bint past_lines) except -1
    cdef int read(self, str what, int most) except -1

cdef int _cell(int line, int place) noexcept
cdef int _lowest_bit(unsigned mask) noexcept
cdef str _verdict(_Stones black, _Stones white)
