"""Trains a gunner by policy gradient."""

import numpy as np
from numpy.typing import ArrayLike

from kletka.games.battleship.tuning.firing_range import FiringRange, Lesson, Shooter
from kletka.games.battleship.tuning.tables import (
    GUNNER_PARTS,
    GUNNER_SIZE,
    Floats,
    Ints,
    gunner_parts,
)

DECAY = 1e-4  # keeps weights that don't matter from wandering


def new_gunner(rng: np.random.Generator) -> Floats:
    """It leans to the likeliest cell, and its neurons have no say yet."""
    gunner = np.zeros(GUNNER_SIZE, np.float32)
    parts = gunner_parts(gunner)
    for name in ("input", "bias"):
        parts[name][:] = rng.normal(0, 25, parts[name].shape)
    parts["direct"][0, 0] = 300
    return gunner


class Apprentice:
    def __init__(self, firing_range: FiringRange, shooter: Shooter) -> None:
        self._range = firing_range
        self.shooter = Shooter(shooter.styles, shooter.gunner.copy(), shooter.informed)
        self._gradient = np.zeros(GUNNER_SIZE, np.float32)
        self._descents = {name: _Descent(*shape) for name, shape in GUNNER_PARTS.items()}

    def practise(self, fleets: Ints, costs: Floats, weights: ArrayLike, entropy: float) -> Floats:
        """Returns the games' costs. What they teach is kept for `improve`."""
        lesson = Lesson(self._gradient, weights, entropy)
        return self._range.shoot(fleets, self.shooter, costs, lesson)[1]

    def improve(self, rate: float) -> None:
        """`rate` is in hundredths, like the weights."""
        slopes = gunner_parts(self._gradient)
        for name, weights in gunner_parts(self.shooter.gunner).items():
            weights -= rate * (self._descents[name].step(slopes[name]) + DECAY * weights)
        self._gradient[:] = 0


class _Descent:
    """Adam along the principal axes of a matrix's gradients (SOAP).

    The features are much alike, and plain Adam is slow to learn what tells them apart.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self._mean, self._square = np.zeros((2, rows, columns))
        self._spreads = [np.zeros((rows, rows)), np.zeros((columns, columns))]
        self._axes = [np.eye(rows), np.eye(columns)]
        self._steps = 0

    def step(self, slope: Floats) -> Floats:
        self._steps += 1
        recent = max(0.01, 1 / self._steps)
        for side, product in enumerate((slope @ slope.T, slope.T @ slope)):
            self._spreads[side] += (product - self._spreads[side]) * recent
            if self._steps % 10 == 0:
                axes = np.linalg.eigh(self._spreads[side])[1]
                turn = (axes.T @ self._axes[side]) ** 2
                self._square = self._square @ turn.T if side else turn @ self._square
                self._axes[side] = axes
        left, right = self._axes
        self._mean += (slope - self._mean) * max(0.2, recent)
        self._square += ((left.T @ slope @ right) ** 2 - self._square) * recent
        scaled = left.T @ self._mean @ right / (np.sqrt(self._square) + 1e-9)
        return np.asarray(left @ scaled @ right.T, np.float32)
