cimport cython
from libc.stdint cimport uint64_t

from kletka.games.gomoku.layout cimport *
from kletka.games.gomoku.training.records cimport MOST_SAMPLES, Chances, Opinion, Planes
from kletka.games.gomoku.training.state cimport State
from kletka.games.gomoku.training.tree cimport Tree

@cython.final
cdef class Game:
    cdef State state
    cdef Tree tree
    cdef uint64_t random
    cdef int count, finished
    cdef float tolerance
    cdef int played[MOST_SAMPLES]
    cdef Planes *planes
    cdef Opinion *targets

    @cython.locals(chances=Chances, is_dull=bint)
    cdef void advance(self, const Opinion *opinion, Planes *planes, int budget, float strays) noexcept nogil
    cdef void begin(self, Planes *planes, int budget) noexcept nogil
    @cython.locals(later=Chances)
    cdef void _finish(self, int outcome) noexcept nogil
    cdef bint _open(self) noexcept nogil
    cdef bint _branch(self) noexcept nogil
    @cython.locals(goes_on=bint)
    cdef bint _play_near(self, int centre, int reach) noexcept nogil

@cython.final
cdef class Games:
    cdef list games
    cdef void *addresses[4096]
    cdef int count
    cdef Planes *planes
    cdef Opinion *opinions
    cdef object arrays
    cdef bytearray finished_planes, finished_targets

    @cython.locals(game=Game)
    cdef void _collect(self, int place)
