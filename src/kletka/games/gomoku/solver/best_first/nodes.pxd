# The structures of the best-first prover; nodes.pyi repeats them for mypy.
#
# A step is one word: the winner's move, the symmetry that turns the board before it, and where its
# answers lie in `Strategies`. In a list of answers, the word also holds the defence that it follows.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from kletka.games.gomoku.layout cimport MOST_MOVES

cdef enum:
    BY_FOURS = 1 << 23  # the step that wins by continuous fours, which are found again when needed
    LEAF_PLIES = 13  # the longest such win
    ANSWERS_HEAD = 3  # words before the list
    NODE_HEAD = 4
    EDGE_WORDS = 5
    DEFENDING = 0x80008  # mixed into a position's key when the loser is to move
    WHITE_WINS = 0x10001  # and when the winner is white

cdef extern from *:
    const float NEVER "1e24f"  # the cost of a position that the winner does not win

# settings.py explains these.
cdef struct Settings:
    float attack_base
    float defence_base
    float slope
    float least_cost
    float quiet_factor
    float quiet_cost
    float four_factor
    float delay_factor
    float work_cost
    float untried_power
    float prior_power
    float attack_work_power
    float cheapest_share
    float hint_prior
    float defence_work_power
    float pass_weight
    float pass_share
    float delay_weight
    float first_work
    float visit_share
    float replay_factor
    float replay_size
    float threat_cost
    float thorough_work

cdef struct Answers:
    uint64_t digest  # of the contents, and of all that they refer to
    uint32_t count
    float size  # the work of the replay that first proved them
    uint64_t otherwise
    uint64_t listed[MOST_MOVES]

cdef struct Edge:
    uint64_t win  # the step that is proved to win, or 0
    uint64_t hint  # a step that won in a similar position
    float cost  # an estimate of the work that is left
    float work
    float weight  # for an attack, how far the network doubts it; for a defence, its prior
    float urgency  # what the choice of an edge needs of its weight and work
    uint16_t cell
    uint8_t is_delay  # a four of the loser's, which is expected to change nothing
    uint8_t is_busy  # a thread is searching it
    uint8_t saw_pass  # the win after a pass has been tried here

cdef struct Node:
    uint64_t key
    uint64_t win
    float cost
    float work
    uint32_t count
    uint32_t is_complete  # it lists every defence that needs an answer
    Edge edges[MOST_MOVES + 1]

cdef inline uint64_t make_step(int move, uint64_t answers) noexcept nogil:
    return answers << 32 | move << 10

cdef inline int defence_of(uint64_t step) noexcept nogil:
    return step & 1023

cdef inline int move_of(uint64_t step) noexcept nogil:
    return step >> 10 & 1023

cdef inline int symmetry_of(uint64_t step) noexcept nogil:
    return step >> 20 & 7

cdef inline uint32_t answers_of(uint64_t step) noexcept nogil:
    return step >> 32

cdef inline uint64_t without_defence(uint64_t step) noexcept nogil:
    return step >> 10 << 10

cdef inline uint64_t with_symmetry(uint64_t step, int symmetry) noexcept nogil:
    return step ^ (symmetry_of(step) ^ symmetry) << 20

cdef inline uint64_t with_answers(uint64_t step, uint64_t answers) noexcept nogil:
    return answers << 32 | <uint32_t>step

cdef inline uint64_t mixed(uint64_t digest, uint64_t word) noexcept nogil:
    digest = (digest ^ word) * 0x9E3779B97F4A7C15ULL
    return digest ^ digest >> 29
