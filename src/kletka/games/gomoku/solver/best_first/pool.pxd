cimport cython
from libc.stdint cimport uint32_t, uint64_t

from kletka.games.gomoku.layout cimport claim, publish

@cython.final
cdef class Pool:
    cdef object storage, index_storage
    cdef unsigned long long *words
    cdef unsigned int *index
    cdef readonly uint64_t used, records, slots
    cdef public uint64_t capacity
    cdef public bint is_full

    cdef uint32_t find(self, uint64_t key) noexcept nogil
    cdef uint32_t allocate(self, uint64_t length) noexcept nogil
    cdef void enter(self, uint32_t at) noexcept nogil
    cdef uint64_t _slot(self, uint64_t key) noexcept nogil
    @cython.locals(slot=uint64_t, old_slots=uint64_t)
    cpdef grow(self)

@cython.locals(view="unsigned char[::1]")
cdef void *address_of(object storage) except NULL
