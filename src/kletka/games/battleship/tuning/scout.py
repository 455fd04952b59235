"""Learns from every game which fleets cost a shooter the most, and leads fleets that way.

One game says little about one fleet, but much about all that share its traits. So the scout fits a
linear model to the traits, and lets fleets wander uphill on the model, which costs no games.
"""

import numpy as np
from numpy.typing import ArrayLike

from kletka.games.battleship.rules import CELLS, SIZE
from kletka.games.battleship.tuning.firing_range import LONG_SHIPS, ROW, SHIPS, FiringRange
from kletka.games.battleship.tuning.placers import mutate
from kletka.games.battleship.tuning.tables import SLOTS, Floats, Ints

NOISE, DOUBT = 3.5, 0.4  # misses: a game's spread about the model, and a trait's likely effect
DARING = 0.7  # how far a drawn model strays from the best fit, in standard errors
GAMES_A_FIT = 1500
LEEWAY = 2  # cells of open water that a fleet may gain or lose for free
_ASHORE = np.pad(np.zeros((SIZE - 2, SIZE - 2)), 1, constant_values=1).reshape(CELLS, 1)
_FIRST, _SECOND = np.triu_indices(SHIPS - LONG_SHIPS, 1)


class Scout:
    def __init__(self, firing_range: FiringRange, memory: float) -> None:
        """`memory` is the number of games after which one counts for a third."""
        self._range, self._memory = firing_range, memory
        count = traits(firing_range, np.zeros((1, SHIPS), np.int32)).shape[1]
        self._products, self._moments = np.zeros((count, count)), np.zeros(count)
        self._model = np.zeros(count, np.float32)
        self._news: list[tuple[Ints, Floats]] = []

    def watch(self, fleets: Ints, costs: Floats) -> None:
        self._news.append((fleets.copy(), costs))
        if sum(len(costs) for _, costs in self._news) >= GAMES_A_FIT:
            self._refit(*map(np.concatenate, zip(*self._news, strict=True)))
            self._news.clear()

    def _refit(self, fleets: Ints, costs: Floats) -> None:
        """Draws one of the models that the games allow, so that what is little known gets tried."""
        seen, kept = traits(self._range, fleets), np.exp(-len(fleets) / self._memory)
        self._products = kept * self._products + seen.T @ seen
        self._moments = kept * self._moments + seen.T @ costs
        count = len(self._moments)
        precision = self._products + (NOISE / DOUBT) ** 2 * np.diag(np.arange(count) > 0)
        shake = np.linalg.cholesky(precision) @ self._range.rng.normal(0, DARING * NOISE, count)
        self._model = np.linalg.solve(precision, self._moments + shake).astype(np.float32)

    def forecast(self, fleets: Ints) -> Floats:
        return traits(self._range, fleets) @ self._model

    def lead(self, fleets: Ints, widths: ArrayLike, temperature: float, steps: int) -> Ints:
        """A random walk uphill, on which each fleet keeps about its width of open water."""

        def height(fleets: Ints) -> Floats:
            strayed = np.abs(self._range.open_water(fleets).sum(axis=1) - widths) - LEEWAY
            return np.asarray(self.forecast(fleets) - strayed.clip(0), np.float32)

        fleets, heights = fleets.copy(), height(fleets)
        for _ in range(steps):
            moved = mutate(self._range, fleets)
            reached = height(moved)
            taken = heights - reached < self._range.rng.exponential(temperature, len(fleets))
            fleets[taken], heights[taken] = moved[taken], reached[taken]
        return fleets


def traits(firing_range: FiringRange, fleets: Ints) -> Floats:
    """Numbers that are the same for a fleet's mirror images. The first is always 1."""
    long_ships, singles = fleets[:, :LONG_SHIPS], fleets[:, LONG_SHIPS:]
    rows, columns = np.divmod(singles, ROW)
    water = firing_range.open_water(fleets)
    rims = firing_range.rim[singles]
    room = np.einsum("fsc,fc->fs", rims, water).astype(int)
    insets = np.minimum(rows, SIZE - 1 - rows), np.minimum(columns, SIZE - 1 - columns)
    near, far = np.minimum(*insets), np.maximum(*insets)
    gaps = [np.abs(line[:, _FIRST] - line[:, _SECOND]) for line in (rows, columns)]
    snug = np.sort(room // 3, axis=1)

    # How much room the one-deckers have and how far inland they lie; then how each pair stands.
    placing = np.hstack(
        [
            _counts(room, 9),
            _counts(far * (far + 1) // 2 + near, 15),
            _counts(room.min(axis=1, keepdims=True), 9),
            _counts(room.max(axis=1, keepdims=True), 9),
            _counts(near.min(axis=1, keepdims=True), 5),
            _counts(near.max(axis=1, keepdims=True), 5),
            _counts(snug[:, _FIRST] + snug[:, _SECOND] * (snug[:, _SECOND] + 1) // 2, 6) / 2,
            _counts(np.maximum(*gaps) - 2, 8) / 2,
            _counts(gaps[0] % 2 + gaps[1] % 2, 3) / 2,
            _counts(np.minimum(*gaps).clip(max=3), 4) / 2,
            ((rims.sum(axis=1) > 1) & water).sum(axis=1, keepdims=True) / 2,
        ]
    )
    shore = (water @ _ASHORE - 13) / 5
    both = np.hstack([placing, _counts(firing_range.slot[long_ships], SLOTS), shore])
    cells = water.sum(axis=1, keepdims=True)
    # What a trait is worth depends on the width of the sea.
    wide, widest = np.clip((cells - 44) / 8, 0, 1), np.clip((cells - 52) / 6, 0, 1)
    return np.hstack(
        [
            np.ones_like(wide),
            3 * np.clip(cells / 3 - np.arange(10, 20), 0, 1),
            both,
            both * (0.7 * wide - 0.35),
            both * (0.7 * widest - 0.2),
            placing * shore / 2,
        ],
        dtype=np.float32,
    )


def _counts(kinds: Ints, limit: int) -> Floats:
    """For each row, how many of its numbers are 0, 1 and so on."""
    rows = len(kinds)
    spread = kinds.clip(0) + limit * np.arange(rows)[:, None]
    return np.bincount(spread.ravel(), minlength=rows * limit).reshape(rows, limit).astype("f4")
