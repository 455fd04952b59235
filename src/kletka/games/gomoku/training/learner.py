"""The weights as they are being learned, and Adam's steps on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kletka.games.gomoku.engine.network import dimensions, shapes_of_lines
from kletka.games.gomoku.training.gradient import Gradient
from kletka.games.gomoku.training.selfplay import SIZE, Sample

Floats = NDArray[np.float32]

LINES, WIDTH, HIDDEN = dimensions()
SHAPES = np.array(shapes_of_lines())
ROWS = LINES * 2 * WIDTH
HEAD = 2 * WIDTH * HIDDEN + 2 * HIDDEN + WIDTH
SHARED = (SHAPES.max() + 1) * 2 * WIDTH
ROW_UNIT = 64  # the rounded value of a learned 1.0
BATCH = 256
OWN_DECAY = 0.05


@dataclass
class Learner:
    """A line's row is its own part plus a part shared by its shape, so rare lines learn too.

    Each array holds the lines' own parts, then the head, then the shared parts.
    """

    values: Floats
    average: Floats  # of recent values; steadier than they are, so it is what the engine gets
    momentum: Floats
    variance: Floats

    @classmethod
    def untaught(cls, random: np.random.Generator) -> Self:
        parts = [np.zeros(ROWS), random.normal(0, 0.1, HEAD), random.normal(0.02, 0.15, SHARED)]
        values = np.concatenate(parts).astype(np.float32)
        return cls(values, values.copy(), np.zeros_like(values), np.full_like(values, 1e-6))

    def weights(self) -> bytes:
        return _pack(self.average)

    def study(self, samples: Sequence[Sample], rate: float) -> None:
        gradient = Gradient(SIZE)
        for start in range(0, len(samples), BATCH):
            gradient.begin(_pack(self.values))
            for sample in samples[start : start + BATCH]:
                gradient.add(*sample)
            slopes = np.frombuffer(gradient.total(), np.float32) / np.float32(BATCH)
            self._step(_spread(slopes), rate)

    def _step(self, slopes: Floats, rate: float) -> None:
        self.momentum += 0.1 * (slopes - self.momentum)
        self.variance += 0.005 * (slopes * slopes + 1e-20 - self.variance)
        self.momentum[np.abs(self.momentum) < 1e-20] = 0  # subnormal floats are slow
        self.values -= rate * self.momentum / (np.sqrt(self.variance) + 1e-6)
        self.values[:ROWS] *= 1 - rate * OWN_DECAY
        self.average += 0.01 * (self.values - self.average)


def losses(weights: bytes, samples: Sequence[Sample]) -> tuple[float, float]:
    """The mean loss of the score and of the choice of move."""
    gradient = Gradient(SIZE)
    gradient.begin(weights)
    for sample in samples:
        gradient.add(*sample)
    return gradient.value_loss / len(samples), gradient.policy_loss / len(samples)


def _pack(values: Floats) -> bytes:
    """As `Weights` in kernels.h."""
    rows = values[:ROWS].reshape(LINES, -1) + values[-SHARED:].reshape(-1, 2 * WIDTH)[SHAPES]
    rows[0] = 0
    return bytes(np.rint(rows * ROW_UNIT).astype("<i2").data) + values[ROWS:-SHARED].tobytes()


def _spread(slopes: Floats) -> Floats:
    """From slopes by the packed weights to slopes by the learned values."""
    rows = slopes[:ROWS].reshape(LINES, -1) * ROW_UNIT
    shared = [rows[shape == SHAPES].sum(axis=0) for shape in range(SHAPES.max() + 1)]
    return np.concatenate([rows.ravel(), slopes[ROWS:], *shared])
