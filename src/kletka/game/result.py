"""How a game ended."""

from enum import IntEnum


class Result(IntEnum):
    """A win has its winner's number, so `Result(player)` says that this player wins."""

    FIRST_WINS = 0
    SECOND_WINS = 1
    DRAW = 2
    BOTH_LOSE = 3  # only by forfeit
