"""Trains a gunner by policy gradient."""

import numpy as np
from numpy.typing import ArrayLike

from kletka.games.battleship.training.simulator import GradientRequest, Shooter, Simulator
from kletka.games.battleship.training.tables import (
    GUNNER_PARTS,
    GUNNER_SIZE,
    Floats,
    Ints,
    gunner_parts,
)

WEIGHT_DECAY = 1e-4  # keeps weights that don't matter near zero


def new_gunner(rng: np.random.Generator) -> Floats:
    """It prefers the likeliest cell, and its neurons have no effect yet."""
    gunner = np.zeros(GUNNER_SIZE, np.float32)
    parts = gunner_parts(gunner)
    for name in ("input", "bias"):
        parts[name][:] = rng.normal(0, 25, parts[name].shape)
    parts["direct"][0, 0] = 300
    return gunner


class Learner:
    def __init__(self, simulator: Simulator, shooter: Shooter) -> None:
        self._simulator = simulator
        self.shooter = Shooter(shooter.styles, shooter.gunner.copy(), shooter.informed)
        self._gradient = np.zeros(GUNNER_SIZE, np.float32)
        self._optimisers = {name: _Soap(*shape) for name, shape in GUNNER_PARTS.items()}

    def play(self, fleets: Ints, costs: Floats, weights: ArrayLike, entropy: float) -> Floats:
        """Returns the games' costs. Their gradient is kept for `update`."""
        request = GradientRequest(self._gradient, weights, entropy)
        return self._simulator.shoot(fleets, self.shooter, costs, request)[1]

    def update(self, rate: float) -> None:
        """`rate` is in hundredths, like the weights."""
        gradients = gunner_parts(self._gradient)
        for name, weights in gunner_parts(self.shooter.gunner).items():
            step = self._optimisers[name].step(gradients[name])
            weights -= rate * (step + WEIGHT_DECAY * weights)
        self._gradient[:] = 0


class _Soap:
    """Adam along the principal axes of a matrix's gradients (SOAP).

    The features are much alike, and plain Adam is slow to learn what tells them apart.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self._mean, self._square = np.zeros((2, rows, columns))
        self._covariances = [np.zeros((rows, rows)), np.zeros((columns, columns))]
        self._axes = [np.eye(rows), np.eye(columns)]
        self._steps = 0

    def step(self, gradient: Floats) -> Floats:
        self._steps += 1
        recent = max(0.01, 1 / self._steps)
        for side, product in enumerate((gradient @ gradient.T, gradient.T @ gradient)):
            self._covariances[side] += (product - self._covariances[side]) * recent
            if self._steps % 10 == 0:
                axes = np.linalg.eigh(self._covariances[side])[1]
                rotation = (axes.T @ self._axes[side]) ** 2
                self._square = self._square @ rotation.T if side else rotation @ self._square
                self._axes[side] = axes
        left, right = self._axes
        self._mean += (gradient - self._mean) * max(0.2, recent)
        self._square += ((left.T @ gradient @ right) ** 2 - self._square) * recent
        scaled = left.T @ self._mean @ right / (np.sqrt(self._square) + 1e-9)
        return np.asarray(left @ scaled @ right.T, np.float32)
