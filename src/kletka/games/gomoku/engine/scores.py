# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""What a score means. It is always for the side to move."""

from cython.cimports.kletka.games.gomoku.engine.records import DECIDED, FIVE_NOW
from cython.cimports.libc.math import exp

# For one unit of log-odds, as fitted to games. A search is surer than the network's own scale says.
CHANCE_POINTS = 170


def plies_to_five(score: int) -> int | None:
    """Of a decided score, the ply on which the winner makes five."""
    return FIVE_NOW - abs(score) if abs(score) > DECIDED else None


def chance(score: int) -> float:
    """Of winning against an equal, with a draw counted as half."""
    return float(1 / (1 + exp(-float(score) / CHANCE_POINTS)))
