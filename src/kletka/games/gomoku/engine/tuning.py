"""The search's constants, as `python -m kletka.games.gomoku.training.tune` prints them.

Margins are in points of score, cuts and depths in plies, and doubt in nats: how far a move's logit
is below the best one's. search.py shows how each is used, and records.pxd declares them.
"""

TUNING = {
    "window": 30.0,
    "lead_margin": 20.0,
    "lead_margin_a_ply": 55.0,
    "lag_margin": 80.0,
    "lag_margin_a_ply": 45.0,
    "lag_depth": 2.5,
    "unknown_cut": 0.8,
    "defence_plies": 0.3,
    "tries": 2.2,
    "tries_a_ply": 1.2,
    "worsening_tries": 0.7,
    "doubt": 1.8,
    "doubt_a_ply": 0.6,
    "late_cut": 0.3,
    "doubt_cut": 0.45,
    "cut_node_cut": 0.6,
    "main_line_cut": -0.7,
    "history_logit": 0.6,
    "killer_logit": 1.25,
}
