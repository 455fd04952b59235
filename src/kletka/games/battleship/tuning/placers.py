"""Draws fleets by Gibbs sampling, as players who know nothing of the champion might."""

import numpy as np
from numpy.typing import ArrayLike

from kletka.games.battleship.tuning.firing_range import (
    ALL_SHIPS,
    LONG_SHIPS,
    NOWHERE,
    SHIPS,
    SINGLES,
    FiringRange,
)
from kletka.games.battleship.tuning.tables import Ints

NO_LIKING = (0, 0, 0, 0)


def placed_fleets(
    firing_range: FiringRange, placers: ArrayLike, count: int, sweeps: int = 12
) -> Ints:
    """Long ships first. Their zeal grows slowly, or they would jam in the first tight spots."""
    fleets = np.full((count, SHIPS), NOWHERE, np.int32)
    while (jammed := fleets[:, 0] == NOWHERE).any():
        fleets[jammed] = firing_range.stir(fleets[jammed], NO_LIKING, ALL_SHIPS, shove=True)
    for sweep in range(sweeps):
        zealous = np.asarray(placers) * min(1.5 * (sweep + 1) / sweeps, 1)
        for ship in range(LONG_SHIPS):
            fleets = firing_range.stir(fleets, zealous, 1 << ship, shove=True)
    return firing_range.stir(fleets, placers, SINGLES, shove=True)


def uniform_fleets(firing_range: FiringRange, count: int) -> Ints:
    return next_uniform(firing_range, placed_fleets(firing_range, NO_LIKING, count, 0), 12)


def next_uniform(firing_range: FiringRange, fleets: Ints, sweeps: int = 2) -> Ints:
    """The next fleets of random walks on which all are equally likely."""
    for step in range(sweeps * SHIPS):
        fleets = firing_range.stir(fleets, NO_LIKING, 1 << step % SHIPS, shove=False)
    return fleets


def varied_fleets(firing_range: FiringRange, count: int) -> Ints:
    """Each from a placer of its own: packed or not, along the shore or inland."""
    rng = firing_range.rng
    placers = np.column_stack(
        [
            rng.uniform(0, 1.5, count) * (rng.random(count) < 0.6),
            rng.uniform(0, 0.5, count) * (rng.random(count) < 0.25),
            rng.choice([-3, 0, 0, 2, 8, 8], count),
            rng.choice([-2, 0, 0, 0, 0, 0, 2], count),
        ]
    )
    return placed_fleets(firing_range, placers, count)


def mutate(firing_range: FiringRange, fleets: Ints) -> Ints:
    """Moves a one-decker, or one or two long ships."""
    rng, count = firing_range.rng, len(fleets)
    long_ships = 1 << rng.integers(LONG_SHIPS, size=(2, count))
    kinds = [1 << rng.integers(LONG_SHIPS, SHIPS, count), long_ships[0], np.bitwise_or(*long_ships)]
    lifted = np.choose(rng.choice(3, count, p=[0.55, 0.25, 0.2]), kinds)
    placers = rng.random((count, 4)) ** 2 * (1.5, 0.8, 0, 0)
    return firing_range.stir(fleets, placers, lifted, shove=True)
