"""A genetic search for the fleets that cost a shooter the most.

Each island is a population with about one amount of open water, since a shooter has different weak
points in little water and in much. A fleet is shot at once a generation, and has more children the
more it cost. The cost model then improves the children.
"""

from collections.abc import Callable

import numpy as np

from kletka.games.battleship.training.cost_model import CostModel
from kletka.games.battleship.training.layouts import distinct
from kletka.games.battleship.training.random_fleets import varied_fleets
from kletka.games.battleship.training.simulator import SHIPS, Simulator
from kletka.games.battleship.training.tables import Floats, Ints

CostFunction = Callable[[Ints], Floats]  # the cost of one game against each fleet

LEAST_WATER, MOST_WATER = 40, 59
SELECTION, TEMPERATURE, STEPS = 0.2, 0.11, 3
MATURE_AGE = 120  # generations, before which an island is not restarted


class Islands:
    def __init__(self, simulator: Simulator, count: int, size: int, memory: float) -> None:
        self._simulator, self._rng = simulator, simulator.rng
        self._model, self._size = CostModel(simulator, memory), size
        self.open_cells = np.linspace(LEAST_WATER, MOST_WATER, count, dtype=np.float32)
        self.fleets = np.stack([self._new_fleets(float(cells)) for cells in self.open_cells])
        self.cost, self.age = np.zeros(count), np.zeros(count, int)

    def evolve(self, costs: Floats) -> None:
        """`costs` has a row for each island."""
        self.age += 1
        self.cost += (costs.mean(axis=1) - self.cost) * np.maximum(0.08, 1 / self.age)
        self._model.record(self.fleets.reshape(-1, SHIPS), costs.ravel())
        for fleets, row in zip(self.fleets, costs, strict=True):
            fitness = np.exp(SELECTION * (row - row.max())).cumsum()
            # Evenly spaced tickets: no good fleet is lost by chance.
            tickets = (np.arange(self._size) + self._rng.random()) / self._size * fitness[-1]
            fleets[:] = fleets[np.searchsorted(fitness, tickets).clip(max=self._size - 1)]
        open_cells = self.open_cells.repeat(self._size)
        children = self._model.climb(self.fleets.reshape(-1, SHIPS), open_cells, TEMPERATURE, STEPS)
        self.fleets = children.reshape(self.fleets.shape)

    def restart_weakest(self) -> None:
        mature = np.flatnonzero(self.age >= MATURE_AGE)
        if len(mature):
            island = mature[self.cost[mature].argmin()]
            self.fleets[island], self.age[island] = self._new_fleets(self.open_cells[island]), 0

    def keep_strongest(self, count: int) -> None:
        kept = np.argsort(-self.cost)[:count]
        self.open_cells, self.fleets = self.open_cells[kept], self.fleets[kept]
        self.cost, self.age = self.cost[kept], self.age[kept]

    def _new_fleets(self, open_cells: float) -> Ints:
        fleets = varied_fleets(self._simulator, self._size)
        return self._model.climb(fleets, open_cells, 2 * TEMPERATURE, 40)


def hardest_fleet(simulator: Simulator, cost_of: CostFunction, games: int) -> Ints:
    """The hardest found in about this many games, on fewer and fewer islands."""
    size, stages = 32, (20, 10, 5, 3)
    islands = Islands(simulator, stages[0], size, memory=games)
    finalists = []
    for count in stages:
        islands.keep_strongest(count)
        for _ in range(max(1, games // (5 * count * size))):
            islands.evolve(cost_of(islands.fleets.reshape(-1, SHIPS)).reshape(count, size))
        if count < stages[0]:  # the first stage only chooses islands
            finalists.append(islands.fleets[np.argsort(-islands.cost)[:5]].reshape(-1, SHIPS))
    fleets = distinct(simulator, np.concatenate(finalists))
    return np.asarray(fleets[_costliest(fleets, cost_of, games // 5)])


def _costliest(fleets: Ints, cost_of: CostFunction, games: int) -> int:
    """The number of the costliest fleet, found by successive halving."""
    running, totals = np.arange(len(fleets), dtype=np.int32), np.zeros(len(fleets))
    rounds = max(1, int(np.ceil(np.log2(len(fleets)))))
    for _ in range(rounds):
        each = max(1, games // (rounds * len(running)))
        for part in np.array_split(running, 1 + each * len(running) // 200_000):
            totals[part] += cost_of(fleets[part].repeat(each, axis=0)).reshape(-1, each).sum(axis=1)
        running = running[np.argsort(-totals[running])[: (len(running) + 1) // 2]]
    return int(running[0])
