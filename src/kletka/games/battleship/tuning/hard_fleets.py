"""Breeds the fleets that cost a shooter the most.

Fleets live on islands, each for one width of open water: a shooter plays a narrow sea quite unlike
a wide one, and has blind spots in both. A fleet is shot at once a generation, and leaves the more
children the more it cost. The scout leads the children on.
"""

from collections.abc import Callable

import numpy as np

from kletka.games.battleship.tuning.firing_range import SHIPS, FiringRange
from kletka.games.battleship.tuning.layouts import distinct
from kletka.games.battleship.tuning.placers import varied_fleets
from kletka.games.battleship.tuning.scout import Scout
from kletka.games.battleship.tuning.tables import Floats, Ints

Judge = Callable[[Ints], Floats]  # the cost of one game against each fleet

NARROWEST, WIDEST = 40, 59
SELECTION, TEMPERATURE, STEPS = 0.2, 0.11, 3
GROWN_UP = 120  # generations, before which an island isn't judged


class Islands:
    def __init__(self, firing_range: FiringRange, count: int, size: int, memory: float) -> None:
        self._range, self._rng = firing_range, firing_range.rng
        self._scout, self._size = Scout(firing_range, memory), size
        self.widths = np.linspace(NARROWEST, WIDEST, count, dtype=np.float32)
        self.fleets = np.stack([self._settlers(width) for width in self.widths])
        self.cost, self.age = np.zeros(count), np.zeros(count, int)

    def breed(self, costs: Floats) -> None:
        """`costs` has a row for each island."""
        self.age += 1
        self.cost += (costs.mean(axis=1) - self.cost) * np.maximum(0.08, 1 / self.age)
        self._scout.watch(self.fleets.reshape(-1, SHIPS), costs.ravel())
        for fleets, row in zip(self.fleets, costs, strict=True):
            fitness = np.exp(SELECTION * (row - row.max())).cumsum()
            # Evenly spaced tickets: no fleet is lost to the luck of the draw.
            tickets = (np.arange(self._size) + self._rng.random()) / self._size * fitness[-1]
            fleets[:] = fleets[np.searchsorted(fitness, tickets).clip(max=self._size - 1)]
        widths = self.widths.repeat(self._size)
        led = self._scout.lead(self.fleets.reshape(-1, SHIPS), widths, TEMPERATURE, STEPS)
        self.fleets = led.reshape(self.fleets.shape)

    def resettle_weakest(self) -> None:
        grown = np.flatnonzero(self.age >= GROWN_UP)
        if len(grown):
            island = grown[self.cost[grown].argmin()]
            self.fleets[island], self.age[island] = self._settlers(self.widths[island]), 0

    def keep_strongest(self, count: int) -> None:
        kept = np.argsort(-self.cost)[:count]
        self.widths, self.fleets = self.widths[kept], self.fleets[kept]
        self.cost, self.age = self.cost[kept], self.age[kept]

    def _settlers(self, width: float) -> Ints:
        return self._scout.lead(varied_fleets(self._range, self._size), width, 2 * TEMPERATURE, 40)


def hardest_fleet(firing_range: FiringRange, judge: Judge, games: int) -> Ints:
    """The best found in about so many games: bred on ever fewer islands, and then raced."""
    size, stages = 32, (20, 10, 5, 3)
    islands = Islands(firing_range, stages[0], size, memory=games)
    finalists = []
    for count in stages:
        islands.keep_strongest(count)
        for _ in range(max(1, games // (5 * count * size))):
            islands.breed(judge(islands.fleets.reshape(-1, SHIPS)).reshape(count, size))
        finalists.append(islands.fleets[np.argsort(-islands.cost)[:5]].reshape(-1, SHIPS))
    fleets = distinct(firing_range, np.concatenate(finalists[1:]))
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
