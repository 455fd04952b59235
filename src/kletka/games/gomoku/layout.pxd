# The constants and small types that the compiled modules share; layout.pyi repeats them for mypy.
#
# A cell is FIRST + y * stride + x, where a row is followed by REACH cells of wall. So a step along
# a line is one addition, and never needs a bounds check. Cell 0 is wall, and stands for "no cell".

from libc.stdint cimport uint8_t, uint64_t

cdef extern from "layout.h" nogil:
    uint64_t scan_planes(const uint8_t *planes, int pitch, int least)
    int lowest_bit(uint64_t word)
    uint64_t claim(uint64_t *counter, uint64_t amount)
    void publish()
    void prefetch(const void *address)

cdef enum:
    BLACK = 0
    WHITE = 1
    EMPTY = 2
    WALL = 3

    REACH = 5
    FIRST = 192
    WORDS = 10
    CELLS = 1024
    MOST_MOVES = 484
    MOST_PLIES = 255

# What a stone on an empty cell would make along one line, weakest first. A shape from ONE up is
# named for the most stones, this one included, in five cells that can still become a five.
cdef enum:
    DEAD
    OVERLINE
    ONE
    OPEN_ONE
    TWO
    OPEN_TWO
    WIDE_TWO
    THREE
    OPEN_THREE
    WIDE_THREE
    FOUR
    TWO_FOURS
    OPEN_FOUR
    FIVE

cdef struct Cells:
    uint64_t words[WORDS]

cdef inline void add(Cells *cells, int cell) noexcept nogil:
    cells.words[(cell - FIRST) >> 6] |= 1ULL << (cell & 63)

cdef inline void discard(Cells *cells, int cell) noexcept nogil:
    cells.words[(cell - FIRST) >> 6] &= ~(1ULL << (cell & 63))

cdef inline bint contains(const Cells *cells, int cell) noexcept nogil:
    return cells.words[(cell - FIRST) >> 6] >> (cell & 63) & 1

cdef inline void fill(Cells *cells, bint present) noexcept nogil:
    for word in range(<int>WORDS):
        cells.words[word] = -<uint64_t>present

cdef inline void unite(Cells *cells, const Cells *others) noexcept nogil:
    for word in range(<int>WORDS):
        cells.words[word] |= others.words[word]
