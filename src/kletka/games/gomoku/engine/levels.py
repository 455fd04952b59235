"""The engine's levels, from a beginner's opponent to full strength."""

from typing import NamedTuple


class Level(NamedTuple):
    depth: int
    sight: int  # the plies of the longest win by fours that it notices
    noise: int  # the greatest error in a score; 170 turns even odds into 73%


LEVELS = {
    1: Level(depth=1, sight=3, noise=1500),
    2: Level(depth=1, sight=5, noise=500),
    3: Level(depth=2, sight=7, noise=250),
    4: Level(depth=5, sight=13, noise=100),
    5: Level(depth=99, sight=33, noise=0),
}
STRONGEST = max(LEVELS)
