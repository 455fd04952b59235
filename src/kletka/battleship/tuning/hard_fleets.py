"""Breeds the fleets that cost a shooter the most.

Fleets live on islands, so that several kinds are bred at once. Each is shot at once a generation,
and leaves the more children the more it cost.
"""

from collections.abc import Callable

import numpy as np

from kletka.battleship.tuning.firing_range import LONG_SHIPS, SHIPS, SINGLES, FiringRange
from kletka.battleship.tuning.layouts import distinct, tight_layouts
from kletka.battleship.tuning.placers import varied_fleets
from kletka.battleship.tuning.tables import Floats, Ints

Judge = Callable[[Ints], Floats]  # the cost of one game against each fleet

SELECTION, MUTATION = 0.25, 0.3
NOOKS = (0, 0.2, 0, 0)
GROWN_UP = 60  # generations, before which an island isn't judged


class Islands:
    def __init__(self, firing_range: FiringRange, count: int, size: int) -> None:
        self._range, self._rng = firing_range, firing_range.rng
        self._tight = tight_layouts(firing_range, 56)
        self._open_water = firing_range.open_water(self._tight).sum(axis=1)
        self.fleets = np.stack([self._settlers(size) for _ in range(count)])
        self.cost, self.age = np.zeros(count), np.zeros(count, int)

    def breed(self, island: int, costs: Floats) -> None:
        self.age[island] += 1
        self.cost[island] += (costs.mean() - self.cost[island]) * max(0.15, 1 / self.age[island])
        fitness = np.exp(SELECTION * (costs - costs.max())).cumsum()
        size = len(costs)
        # Evenly spaced tickets: no fleet is lost to the luck of the draw.
        tickets = (np.arange(size) + self._rng.random()) / size * fitness[-1]
        children = self.fleets[island, np.minimum(np.searchsorted(fitness, tickets), size - 1)]
        mutants = self._rng.random(size) < MUTATION
        children[mutants] = mutate(self._range, children[mutants])
        self.fleets[island] = children

    def resettle_weakest(self) -> None:
        grown = np.flatnonzero(self.age >= GROWN_UP)
        if len(grown) > 0.75 * len(self.age):
            island = grown[self.cost[grown].argmin()]
            self.fleets[island], self.age[island] = self._settlers(self.fleets.shape[1]), 0

    def _settlers(self, size: int) -> Ints:
        if self._rng.random() < 0.3:
            return varied_fleets(self._range, size)
        layouts = self._tight[self._open_water >= self._rng.choice([56, 58, 58, 59])]
        return self._range.stir(self._rng.choice(layouts, size), NOOKS, SINGLES, shove=True)


def mutate(firing_range: FiringRange, fleets: Ints) -> Ints:
    """Moves a one-decker, or one or two long ships."""
    rng, count = firing_range.rng, len(fleets)
    long_ships = 1 << rng.integers(LONG_SHIPS, size=(2, count))
    kinds = [1 << rng.integers(LONG_SHIPS, SHIPS, count), long_ships[0], np.bitwise_or(*long_ships)]
    lifted = np.choose(rng.choice(3, count, p=[0.55, 0.25, 0.2]), kinds)
    placers = rng.random((count, 4)) * (1.5, 0.8, 0, 0)
    return firing_range.stir(fleets, placers, lifted, shove=True)


def hardest_fleet(firing_range: FiringRange, judge: Judge, games: int) -> Ints:
    """The best found in about so many games: bred on ever fewer islands, and then raced."""
    size, stages = 32, (32, 16, 8, 4)
    islands = Islands(firing_range, stages[0], size)
    finalists = []
    for count in stages:
        for island in np.argsort(-islands.cost)[:count]:
            for _ in range(max(1, games // (5 * count * size))):
                islands.breed(island, judge(islands.fleets[island]))
            if count <= 8:
                finalists.append(islands.fleets[island].copy())
    fleets = distinct(firing_range, np.concatenate(finalists))
    return np.asarray(fleets[race(fleets, judge, games // 5)])


def race(fleets: Ints, judge: Judge, games: int) -> int:
    """The number of the costliest fleet, found by successive halving."""
    running, totals = np.arange(len(fleets), dtype=np.int32), np.zeros(len(fleets))
    rounds = max(1, int(np.ceil(np.log2(len(fleets)))))
    for _ in range(rounds):
        each = max(1, games // (rounds * len(running)))
        for part in np.array_split(running, 1 + each * len(running) // 200_000):
            totals[part] += judge(fleets[part].repeat(each, axis=0)).reshape(-1, each).sum(axis=1)
        running = running[np.argsort(-totals[running])[: (len(running) + 1) // 2]]
    return int(running[0])
