"""The prover's constants, tuned together for the least work and the smallest proofs.

A *cost* is an estimate of the work that a proof still needs. The constants only steer the search.
benchmarks/gomoku_prover_tuning.py tunes them again for a new network.
"""

SETTINGS = {
    # A new position costs least_cost + exp(base - slope * the winner's log-odds).
    "attack_base": 15.3,
    "defence_base": 18.5,
    "slope": 2.37,
    "least_cost": 2.0,
    # What multiplies or adds to a cost.
    "quiet_factor": 24.0,  # after a move that threatens no win by fours
    "quiet_cost": 180.0,
    "four_factor": 0.82,  # after a four of the winner's
    "delay_factor": 0.85,  # more for each four that the loser can still make
    "work_cost": 0.01,  # for each unit of work that has brought no proof
    # The winner tries the move with the least cost * (best prior / prior) ** x * work ** y.
    "untried_power": 1.5,  # x, for a move that has no cost of its own yet
    "prior_power": 0.25,  # x
    "attack_work_power": 1.2,  # y
    "cheapest_share": 14.0,  # divides that for the cheapest move, so one of many equals is finished
    "hint_prior": 0.02,  # added for a move that won in a similar position
    # The loser tries the defence with the greatest weight * cost / work ** z.
    "defence_work_power": 0.9,  # z
    "pass_weight": 11.0,  # as most other defences repeat the win after a pass
    "pass_share": 0.04,  # of the position's cost, for a pass that has none of its own yet
    "delay_weight": 0.04,  # times the prior, for a four
    "first_work": 26.0,  # added to the work in both formulas
    "visit_share": 0.3,  # of a move's work so far, for its next visit
    # A strategy is replayed before any search if its size is under factor * cost + replay_size.
    "replay_factor": 2.0,
    "replay_size": 100.0,
    "threat_cost": 150.0,  # below it, wins by fours are tried against every defence at once
    "thorough_work": 20.0,  # spent on a defence to a threat, before a thorough look for fours
}
