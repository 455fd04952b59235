"""Chooses the champion's layouts and their shares, against two kinds of shooter at once.

A blind shooter doesn't know the layouts, and loses most to open water and to one-deckers in
pockets: cells with at most three open neighbours. An informed one knows the shares, keeps learning,
and exploits any layout that is played too often.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from kletka.games.battleship.rules import CELLS
from kletka.games.battleship.training.costs import logistic_costs
from kletka.games.battleship.training.layouts import (
    distinct,
    layout_text,
    mirror_images,
    tight_layouts,
)
from kletka.games.battleship.training.policy_gradient import Learner, new_gunner
from kletka.games.battleship.training.simulator import (
    LONG_SHIPS,
    SHIPS,
    UNPLACED,
    Shooter,
    Simulator,
)
from kletka.games.battleship.training.tables import Floats, Ints

LAYOUT_COUNT = 160
CANDIDATES = (200, 450, 200)  # with no one-decker in a pocket, with one, and with two
MAX_ROUNDS, GAMES_PER_STEP = 40, 150
TEMPERATURE = 0.006  # a layout that wins this much more is played e times as often
BORDER_FIRST = np.pad(np.full((8, 8), 2), 1) + np.indices((10, 10)).sum(axis=0) % 2
BORDER_WEIGHT = 0.12  # among the blind shooters
# The champion's own misses: against a uniform fleet, a packed one, and the hardest.
PLAIN_COSTS = logistic_costs(36, 3.4)
PACKED_COSTS = logistic_costs(39, 4.3)
HARD_COSTS = logistic_costs(41, 3)


def choose_layouts(
    simulator: Simulator,
    styles: Floats,
    games: int,
    caution: float,
    report: Callable[[str], None],
) -> tuple[tuple[int, str], ...]:
    """`caution` is the weight of wins against the informed shooter."""
    layouts = candidates(simulator)
    informed = Learner(simulator, Shooter(styles, new_gunner(simulator.rng), True))
    wins, blind = np.zeros((2, len(layouts)))
    rounds = min(MAX_ROUNDS, 4 + games // 1000)
    counts = np.geomspace(len(layouts), LAYOUT_COUNT, rounds * 3 // 4).round().astype(int)
    for number in range(rounds):
        kept = np.argsort(-wins)[: counts[min(number, len(counts) - 1)]]
        layouts, blind, wins = layouts[kept], blind[kept], wins[kept]
        blind += (_blind_wins(simulator, layouts, 2 * games // len(kept)) - blind) / (number + 1)
        shares, rate = _shares(wins), 3 * (1.1 - number / rounds)
        informed_wins = _informed_wins(simulator, informed, layouts, shares, games // rounds, rate)
        wins += (caution * informed_wins + (1 - caution) * blind - wins) / 12
        if number % 10 == 9:
            means = shares @ blind, shares @ informed_wins
            report("wins: {:.1%} against the blind, {:.1%} the informed".format(*means))
    whole = np.ceil(99 * _shares(wins) / _shares(wins).max() - 1e-3).clip(1).astype(int)
    return tuple((int(whole[n]), layout_text(simulator, layouts[n])) for n in np.argsort(-wins))


def _shares(wins: NDArray[np.float64]) -> Floats:
    weights = np.exp((wins - wins.max()) / TEMPERATURE)
    return np.asarray(weights / weights.sum(), np.float32)


def _informed_wins(
    simulator: Simulator,
    informed: Learner,
    layouts: Ints,
    shares: Floats,
    games: int,
    rate: float,
) -> Floats:
    """Each layout's wins, if they are played with these shares. The shooter learns meanwhile."""
    reveal(simulator, layouts, shares)
    count = len(layouts)
    numbers = simulator.rng.permutation(np.arange(max(games, count)) % count)
    costs = []
    for part in np.array_split(numbers, 1 + len(numbers) // GAMES_PER_STEP):
        costs.append(
            informed.play(simulator.complete(layouts[part]), HARD_COSTS, shares[part] * count, 0.01)
        )
        informed.update(rate)
    means = np.bincount(numbers, np.concatenate(costs)) / np.bincount(numbers)
    return np.asarray(means / HARD_COSTS[-1], np.float32)


def reveal(simulator: Simulator, layouts: Ints, shares: Floats) -> None:
    simulator.reveal(mirror_images(simulator, layouts).reshape(-1, SHIPS), shares.repeat(8))


def candidates(simulator: Simulator) -> Ints:
    """Tight layouts, and the same with one-deckers in pockets: good ones, but not all alike."""
    layouts, chosen = tight_layouts(simulator, 56), []
    singles = np.flatnonzero(simulator.length == 1)
    for ship, count in enumerate(CANDIDATES, LONG_SHIPS):
        score = np.concatenate(
            [_blind_forecast(simulator, part) for part in np.array_split(layouts, 20)]
        )
        # Open water counts again, since it is all that slows an informed shooter.
        score += 0.35 * simulator.open_water(layouts).sum(axis=1)
        score += simulator.rng.gumbel(0, 0.15, len(layouts))
        layouts = layouts[np.argsort(-score)[:20_000]]
        chosen.append(layouts[:count])
        free = simulator.footprint[layouts].sum(axis=1) == 0
        rows, cells = np.nonzero(free & (free @ simulator.rim[singles].T <= 3))
        layouts = layouts[rows]
        layouts[:, ship] = singles[cells]
        layouts = distinct(simulator, layouts)
    return np.concatenate(chosen)


def _blind_forecast(simulator: Simulator, layouts: Ints) -> Floats:
    """Estimates a blind shooter's misses.

    It shoots an open cell unless it comes after all four one-deckers, and a cell of a rim if it
    comes before every deck that would give it away.
    """
    free = (simulator.footprint[layouts].sum(axis=1) == 0).astype(np.float32)
    beside = (simulator.rim[layouts] * simulator.length[layouts][..., None]).sum(axis=1)
    rims = np.where(beside > 0, 1 / (1 + beside), 0).sum(axis=1)
    neighbours = simulator.rim[np.flatnonzero(simulator.length == 1)].reshape(CELLS, CELLS)
    room = (free @ neighbours * free).sum(axis=1) / free.sum(axis=1)
    unplaced = (layouts == UNPLACED).sum(axis=1)
    return np.asarray(rims + 0.8 * free.sum(axis=1) - unplaced * (0.8 + 0.3 * room), np.float32)


def _blind_wins(simulator: Simulator, layouts: Ints, games_each: int) -> Floats:
    """An enemy who shoots the border first is assumed to pack its own ships there."""
    wins = []
    for mirrored in mirror_images(simulator, layouts):
        fleets = simulator.complete(mirrored.repeat(1 + games_each // 8, axis=0))
        plain = PLAIN_COSTS[simulator.blind_misses(fleets)].mean() / PLAIN_COSTS[-1]
        border = (
            PACKED_COSTS[simulator.blind_misses(fleets, BORDER_FIRST)].mean() / PACKED_COSTS[-1]
        )
        wins.append((1 - BORDER_WEIGHT) * plain + BORDER_WEIGHT * border)
    return np.array(wins, np.float32)
