"""Elo ratings from a table of points, by Bradley-Terry maximum likelihood."""

import math

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]

_ELO = 400 / math.log(10)
_Z_95 = 1.96


def elo(points: Table) -> tuple[Table, Table]:
    """Ratings around 0, and the half-widths of their 95% intervals.

    `points[i, j]` is what i took from j. Each bot is also given one draw with an average
    opponent, which keeps the rating of a bot that wins everything finite.
    """
    games, scored = points + points.T, points.sum(axis=1) + 0.5
    strength = np.log(scored / (points.sum(axis=0) + 0.5))  # a first guess, from the scores alone
    for _ in range(200):
        chance = _logistic(strength[:, None] - strength[None, :])
        against_average = _logistic(strength)
        spread = games * chance * (1 - chance)
        information = np.diag(spread.sum(axis=1) + against_average * (1 - against_average)) - spread
        step = np.linalg.solve(information, scored - (games * chance).sum(axis=1) - against_average)
        if np.abs(step).max() < 1e-6:
            break
        # Far from the answer, Newton's method overshoots.
        while np.abs(step).max() > 1 and _cost(points, strength + step) > _cost(points, strength):
            step /= 2
        strength += step
    covariance = np.linalg.inv(information)
    around_mean = covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()
    return _ELO * (strength - strength.mean()), _ELO * _Z_95 * np.sqrt(around_mean)


def _cost(points: Table, strength: Table) -> float:
    """Minus the log-likelihood."""
    draws = np.logaddexp(strength / 2, -strength / 2)
    return float((points * np.logaddexp(0, strength - strength[:, None])).sum() + draws.sum())


def _logistic(advantage: Table) -> Table:
    return np.asarray(0.5 + 0.5 * np.tanh(advantage / 2))
