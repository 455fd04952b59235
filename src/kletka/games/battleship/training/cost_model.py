"""A linear model of what each fleet costs a shooter, and a search for fleets that it rates highly.

One game says little about one fleet, but much about all that share its features. A search on the
model needs no games.
"""

import numpy as np

from kletka.games.battleship.rules import CELLS, SIZE
from kletka.games.battleship.training.random_fleets import mutate
from kletka.games.battleship.training.simulator import LONG_SHIPS, ROW, SHIPS, Simulator
from kletka.games.battleship.training.tables import SLOTS, Floats, Ints

NOISE, PRIOR_SPREAD = 3.5, 0.4  # in misses: of one game, and of one feature's effect
EXPLORATION = 0.7  # a drawn model's distance from the best fit, in standard errors
GAMES_PER_FIT = 1500
TOLERANCE = 2  # cells of open water that a fleet may gain or lose for free
_BORDER = np.pad(np.zeros((SIZE - 2, SIZE - 2)), 1, constant_values=1).reshape(CELLS, 1)
_FIRST, _SECOND = np.triu_indices(SHIPS - LONG_SHIPS, 1)


class CostModel:
    def __init__(self, simulator: Simulator, memory: float) -> None:
        """`memory` is the number of games after which one counts for a third."""
        self._simulator, self._memory = simulator, memory
        count = features(simulator, np.zeros((1, SHIPS), np.int32)).shape[1]
        self._products, self._moments = np.zeros((count, count)), np.zeros(count)
        self._weights = np.zeros(count, np.float32)
        self._new_games: list[tuple[Ints, Floats]] = []

    def record(self, fleets: Ints, costs: Floats) -> None:
        self._new_games.append((fleets.copy(), costs))
        if sum(len(costs) for _, costs in self._new_games) >= GAMES_PER_FIT:
            self._refit(*map(np.concatenate, zip(*self._new_games, strict=True)))
            self._new_games.clear()

    def _refit(self, fleets: Ints, costs: Floats) -> None:
        """Thompson sampling: draws a model that fits the games, so that new fleets get tried."""
        seen, kept = features(self._simulator, fleets), np.exp(-len(fleets) / self._memory)
        self._products = kept * self._products + seen.T @ seen
        self._moments = kept * self._moments + seen.T @ costs
        count = len(self._moments)
        precision = self._products + (NOISE / PRIOR_SPREAD) ** 2 * np.diag(np.arange(count) > 0)
        draws = self._simulator.rng.normal(0, EXPLORATION * NOISE, count)
        noise = np.linalg.cholesky(precision) @ draws
        self._weights = np.linalg.solve(precision, self._moments + noise).astype(np.float32)

    def predict(self, fleets: Ints) -> Floats:
        return features(self._simulator, fleets) @ self._weights

    def climb(
        self, fleets: Ints, open_cells: Floats | float, temperature: float, steps: int
    ) -> Ints:
        """A random walk uphill, on which each fleet keeps about this many open cells."""

        def score(fleets: Ints) -> Floats:
            excess = np.abs(self._simulator.open_water(fleets).sum(axis=1) - open_cells) - TOLERANCE
            return np.asarray(self.predict(fleets) - excess.clip(0), np.float32)

        fleets, scores = fleets.copy(), score(fleets)
        for _ in range(steps):
            moved = mutate(self._simulator, fleets)
            reached = score(moved)
            taken = scores - reached < self._simulator.rng.exponential(temperature, len(fleets))
            fleets[taken], scores[taken] = moved[taken], reached[taken]
        return fleets


def features(simulator: Simulator, fleets: Ints) -> Floats:
    """Numbers that are the same for a fleet's mirror images. The first is always 1."""
    long_ships, singles = fleets[:, :LONG_SHIPS], fleets[:, LONG_SHIPS:]
    rows, columns = np.divmod(singles, ROW)
    water = simulator.open_water(fleets)
    rims = simulator.rim[singles]
    room = np.einsum("fsc,fc->fs", rims, water).astype(int)
    insets = np.minimum(rows, SIZE - 1 - rows), np.minimum(columns, SIZE - 1 - columns)
    near, far = np.minimum(*insets), np.maximum(*insets)
    gaps = [np.abs(line[:, _FIRST] - line[:, _SECOND]) for line in (rows, columns)]
    room_class = np.sort(room // 3, axis=1)

    # How much room the one-deckers have and how far in they lie; then the same for each pair.
    placing = np.hstack(
        [
            _counts(room, 9),
            _counts(far * (far + 1) // 2 + near, 15),
            _counts(room.min(axis=1, keepdims=True), 9),
            _counts(room.max(axis=1, keepdims=True), 9),
            _counts(near.min(axis=1, keepdims=True), 5),
            _counts(near.max(axis=1, keepdims=True), 5),
            _counts(
                room_class[:, _FIRST] + room_class[:, _SECOND] * (room_class[:, _SECOND] + 1) // 2,
                6,
            )
            / 2,
            _counts(np.maximum(*gaps) - 2, 8) / 2,
            _counts(gaps[0] % 2 + gaps[1] % 2, 3) / 2,
            _counts(np.minimum(*gaps).clip(max=3), 4) / 2,
            ((rims.sum(axis=1) > 1) & water).sum(axis=1, keepdims=True) / 2,
        ]
    )
    border = (water @ _BORDER - 13) / 5
    both = np.hstack([placing, _counts(simulator.slot[long_ships], SLOTS), border])
    cells = water.sum(axis=1, keepdims=True)
    # A feature's effect depends on the amount of open water.
    wide, widest = np.clip((cells - 44) / 8, 0, 1), np.clip((cells - 52) / 6, 0, 1)
    return np.hstack(
        [
            np.ones_like(wide),
            3 * np.clip(cells / 3 - np.arange(10, 20), 0, 1),
            both,
            both * (0.7 * wide - 0.35),
            both * (0.7 * widest - 0.2),
            placing * border / 2,
        ],
        dtype=np.float32,
    )


def _counts(kinds: Ints, limit: int) -> Floats:
    """For each row, how many of its numbers are 0, 1 and so on."""
    rows = len(kinds)
    spread = kinds.clip(0) + limit * np.arange(rows)[:, None]
    return np.bincount(spread.ravel(), minlength=rows * limit).reshape(rows, limit).astype("f4")
