"""Draws fleets by Gibbs sampling, as players who know nothing of the champion might."""

import numpy as np
from numpy.typing import ArrayLike

from kletka.games.battleship.training.simulator import (
    ALL_SHIPS,
    LONG_SHIPS,
    SHIPS,
    SINGLES,
    UNPLACED,
    Simulator,
)
from kletka.games.battleship.training.tables import Ints

NO_PREFERENCE = (0, 0, 0, 0)


def placed_fleets(simulator: Simulator, placers: ArrayLike, count: int, sweeps: int = 12) -> Ints:
    """Long ships first. Preferences grow slowly, or ships would stick in the first tight spots."""
    fleets = np.full((count, SHIPS), UNPLACED, np.int32)
    while (failed := fleets[:, 0] == UNPLACED).any():
        fleets[failed] = simulator.redraw(fleets[failed], NO_PREFERENCE, ALL_SHIPS, displace=True)
    for sweep in range(sweeps):
        preferences = np.asarray(placers) * min(1.5 * (sweep + 1) / sweeps, 1)
        for ship in range(LONG_SHIPS):
            fleets = simulator.redraw(fleets, preferences, 1 << ship, displace=True)
    return simulator.redraw(fleets, placers, SINGLES, displace=True)


def uniform_fleets(simulator: Simulator, count: int) -> Ints:
    return next_uniform(simulator, placed_fleets(simulator, NO_PREFERENCE, count, 0), 12)


def next_uniform(simulator: Simulator, fleets: Ints, sweeps: int = 2) -> Ints:
    """The next fleets of random walks on which all are equally likely."""
    for step in range(sweeps * SHIPS):
        fleets = simulator.redraw(fleets, NO_PREFERENCE, 1 << step % SHIPS, displace=False)
    return fleets


def varied_fleets(simulator: Simulator, count: int) -> Ints:
    """Each from a placer of its own: packed or not, along the border or away from it."""
    rng = simulator.rng
    placers = np.column_stack(
        [
            rng.uniform(0, 1.5, count) * (rng.random(count) < 0.6),
            rng.uniform(0, 0.5, count) * (rng.random(count) < 0.25),
            rng.choice([-3, 0, 0, 2, 8, 8], count),
            rng.choice([-2, 0, 0, 0, 0, 0, 2], count),
        ]
    )
    return placed_fleets(simulator, placers, count)


def mutate(simulator: Simulator, fleets: Ints) -> Ints:
    """Moves a one-decker, or one or two long ships."""
    rng, count = simulator.rng, len(fleets)
    long_ships = 1 << rng.integers(LONG_SHIPS, size=(2, count))
    kinds = [1 << rng.integers(LONG_SHIPS, SHIPS, count), long_ships[0], np.bitwise_or(*long_ships)]
    ships_to_move = np.choose(rng.choice(3, count, p=[0.55, 0.25, 0.2]), kinds)
    placers = rng.random((count, 4)) ** 2 * (1.5, 0.8, 0, 0)
    return simulator.redraw(fleets, placers, ships_to_move, displace=True)
