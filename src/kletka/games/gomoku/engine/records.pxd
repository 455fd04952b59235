# The constants and small types that the engine's compiled modules share.

cdef enum:
    POINTS = 200  # of score, for one unit of the network's log-odds
    MOST_POINTS = 4000
    DECIDED = 29000
    FIVE_NOW = 30000
    DEEPEST = 120  # plies
    REFINED = 224  # of logit: a move further than this below the best is not worth refining

    CODES = 59049  # the board's: 3 ** 10
    MOST_PENDING = 1024

cdef enum:
    UPPER = 1
    LOWER = 2
    EXACT = 3
    WAYS = 4  # entries in a bucket

# What the table knows of a position.
cdef struct Finding:
    bint is_stored
    int move, score, depth, bound

# See tuning.py.
cdef struct Tuning:
    float window, lead_margin, lead_margin_a_ply, lag_margin, lag_margin_a_ply, lag_depth
    float unknown_cut, defence_plies, four_plies, tries, tries_a_ply, worsening_tries
    float doubt, doubt_a_ply, shortfall_doubt, shortfall_tries
    float late_cut, doubt_cut, cut_node_cut, main_line_cut, lag_cut, close_margin, close_cut
    float history_logit, killer_logit
