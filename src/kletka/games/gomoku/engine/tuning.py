"""The search's constants. `python -m kletka.games.gomoku.training.tune` suggests better ones.

Margins are in points of score, cuts and depths in plies, and doubt in nats: how far a move's logit
is below the best one's. search.py shows how each is used, and records.pxd declares them.
"""

TUNING = {
    "window": 38.0,
    "lead_margin": 30.0,
    "lead_margin_a_ply": 63.0,
    "lag_margin": 110.0,
    "lag_margin_a_ply": 46.0,
    "lag_depth": 3.1,
    "unknown_cut": 0.8,
    "defence_plies": 0.1,
    "four_plies": 0.65,
    "tries": 2.1,
    "tries_a_ply": 1.85,
    "worsening_tries": 0.52,
    "doubt": 1.7,
    "doubt_a_ply": 0.42,
    "shortfall_doubt": 1.35,
    "shortfall_tries": 4.05,
    "late_cut": 0.1,
    "doubt_cut": 0.87,
    "cut_node_cut": 0.5,
    "main_line_cut": -0.6,
    "lag_cut": 0.45,
    "close_margin": 40.0,
    "close_cut": 0.5,
    "history_logit": 0.6,
    "killer_logit": 1.45,
}
