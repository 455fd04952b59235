cimport cython

@cython.final
cdef class Fleet:
    cdef signed char _ship_at[100]
    cdef signed char _decks_left[100]
    cdef int _afloat
    cdef bint _is_legal

    @cython.locals(row=int, column=int, ship=int)
    cdef _add_deck(self, int cell)
    @cython.locals(ship=int)
    cpdef str fire(self, int cell)
    cpdef bint is_sunk(self)
