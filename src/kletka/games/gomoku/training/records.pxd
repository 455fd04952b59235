# The constants and small types that the compiled modules of self-play share.

from libc.stdint cimport int16_t, uint8_t, uint64_t

cdef enum:
    SIDE = 15  # of the frame that the networks learn on; a smaller board lies in its corner
    AREA = 225
    BRANCHES = 16  # the moves that a node keeps
    MOST_NODES = 257
    MOST_SAMPLES = 100  # of one game

# How a game stands. A win is the winner's colour.
cdef enum:
    DRAWN = 2
    UNDECIDED = 3

# A position as the teacher is shown it (see planes.py).
cdef struct Planes:
    uint8_t cells[AREA][5]

cdef struct Chances:  # of the side to move
    float win, draw, loss

# What the teacher says of a position, or should learn to say.
cdef struct Opinion:
    float moves[AREA]  # logits from the teacher, probabilities for it
    Chances chances

cdef struct Edge:
    int16_t cell, child, visits, outcome
    float logit, prior
    Chances chances

cdef struct Node:
    int colour, count
    Chances estimate  # the teacher's, before any search
    Edge edges[BRANCHES]

# From 0 to 1, never either, by Knuth's linear congruential generator.
cdef inline double uniform(uint64_t *state) noexcept nogil:
    state[0] = state[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return ((state[0] >> 32) + 0.5) / 4294967296.0

cdef inline int between(uint64_t *state, int least, int most) noexcept nogil:
    return least + <int>(uniform(state) * (most - least + 1))

cdef inline float lead(Chances chances) noexcept nogil:
    return chances.win - chances.loss

cdef inline Chances seen_by(Chances chances, bint same_side) noexcept nogil:
    return chances if same_side else Chances(chances.loss, chances.draw, chances.win)

cdef inline Chances certain(int outcome, int colour) noexcept nogil:
    return Chances(outcome == colour, outcome == DRAWN, outcome == 1 - colour)

# Moves `chances` that share of the way to `others`.
cdef inline Chances blend(Chances chances, Chances others, float share) noexcept nogil:
    return Chances(
        chances.win + share * (others.win - chances.win),
        chances.draw + share * (others.draw - chances.draw),
        chances.loss + share * (others.loss - chances.loss),
    )
