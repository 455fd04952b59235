# The constants and small types that the engine's compiled modules share.

cdef enum:
    POINTS = 200  # of score, for one unit of log-odds
    MOST_POINTS = 4000
    DECIDED = 29000
    FIVE_NOW = 30000
    DEEPEST = 120  # plies

    CODES = 59049  # the board's: 3 ** 10
    MOST_PENDING = 1024

cdef enum:
    UPPER = 1
    LOWER = 2
    EXACT = 3
    WAYS = 4  # entries in a bucket

# What the table knows of a position.
cdef struct Finding:
    int move, score, depth, bound
