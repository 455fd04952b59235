"""The cost of each number of misses. Fewer misses win, and a tie goes to whoever starts."""

import numpy as np

from kletka.games.battleship.training.simulator import MISSES
from kletka.games.battleship.training.tables import Floats, Ints


def win_chance(own: Ints, enemy: Ints) -> float:
    """From samples of each side's misses, which don't depend on each other."""
    return 1 - float(losing_chances(enemy)[own].mean())


def losing_chances(enemy: Ints) -> Floats:
    """For each number of misses, the chance to lose to an enemy who misses as in this sample."""
    shares = np.bincount(enemy, minlength=len(MISSES)) / len(enemy)
    return np.asarray(shares.cumsum() - shares / 2, np.float32)


def logistic_costs(median: float, spread: float) -> Floats:
    """Losing chances against an enemy with logistic misses, scaled so that a miss costs about 1."""
    return np.asarray(6 * spread / (1 + np.exp((median - MISSES) / spread)), np.float32)
