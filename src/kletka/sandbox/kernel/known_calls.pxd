cimport cython
from kletka.sandbox.kernel.known_calls_types cimport KnownCalls as Table

@cython.final
cdef class KnownCalls:
    cdef Table _table
