# The structures of the search; records.pyi repeats them for mypy.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from kletka.games.gomoku.layout cimport MOST_MOVES, Cells

cdef enum:
    FIRST_STEP = 256
    WAYS = 4
    BUSY_SLOTS = 4096
    MOST_FOURS = 16

# Each kind of the ranking's features is a 16 by 16 table of weights.
cdef enum:
    OWN_PAIR
    OTHER_PAIR
    BOTH
    LINES
    GAINS
    LOSSES
    LAST_OWN
    EARLIER_OWN
    LAST_OTHER
    BLOCK
    DANGER
    KINDS

cdef enum:
    FEATURES = 256 * KINDS

cdef struct Answer:
    int cell
    uint32_t win

# Two words, and then as many answers as it has.
cdef struct Step:
    uint16_t move
    uint16_t count
    int plies
    uint32_t otherwise
    uint32_t moved_to
    Answer answers[MOST_MOVES]

cdef struct Finding:
    uint32_t win
    uint8_t none_within  # plies, proved
    uint8_t tried_plies  # with the next, how hard a search that may miss wins has looked
    uint8_t tried_effort
    uint8_t work  # twice the logarithm of the nodes spent; the least is forgotten first

cdef union Packed:
    Finding finding
    uint64_t bits

cdef struct Entry:
    uint64_t check
    Packed value

cdef struct Choice:
    int count
    int moves[2 * MOST_MOVES]  # a move that another thread has taken is listed again
    float shares[2 * MOST_MOVES]

cdef struct Frame:
    Choice choice
    Step draft
    Cells needed, near, far
