"""Chooses the champion's layouts and their shares, against two kinds of shooter at once.

Blind ones reward open water and nooks. An informed one, who knows the shares and goes on
learning, punishes whatever is played too often.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from kletka.games.battleship.rules import CELLS
from kletka.games.battleship.tuning.costs import race_costs
from kletka.games.battleship.tuning.firing_range import (
    LONG_SHIPS,
    NOWHERE,
    SHIPS,
    FiringRange,
    Shooter,
)
from kletka.games.battleship.tuning.gunnery import Apprentice, new_gunner
from kletka.games.battleship.tuning.layouts import distinct, images, spell, tight_layouts
from kletka.games.battleship.tuning.tables import Floats, Ints

LAYOUT_COUNT = 160
CANDIDATES = (200, 450, 200)  # with no one-decker in a nook, with one, and with two
MOST_ROUNDS, GAMES_A_STEP = 40, 150
TEMPERATURE = 0.006  # a layout that wins this much more is played e times as often
BORDER_FIRST = np.pad(np.full((8, 8), 2), 1) + np.indices((10, 10)).sum(axis=0) % 2
BORDER_WEIGHT = 0.12  # among the blind shooters
# The champion's own misses: against a uniform fleet, a packed one, and the hardest.
PLAIN_RACE, PACKED_RACE, HARD_RACE = race_costs(36, 3.4), race_costs(39, 4.3), race_costs(41, 3)


def choose_layouts(
    firing_range: FiringRange,
    styles: Floats,
    games: int,
    caution: float,
    report: Callable[[str], None],
) -> tuple[tuple[int, str], ...]:
    """`caution` is the weight of wins against the informed shooter."""
    layouts = candidates(firing_range)
    informed = Apprentice(firing_range, Shooter(styles, new_gunner(firing_range.rng), True))
    wins, blind = np.zeros((2, len(layouts)))
    rounds = min(MOST_ROUNDS, 4 + games // 1000)
    counts = np.geomspace(len(layouts), LAYOUT_COUNT, rounds * 3 // 4).round().astype(int)
    for number in range(rounds):
        kept = np.argsort(-wins)[: counts[min(number, len(counts) - 1)]]
        layouts, blind, wins = layouts[kept], blind[kept], wins[kept]
        blind += (_blind_wins(firing_range, layouts, 2 * games // len(kept)) - blind) / (number + 1)
        shares, rate = _shares(wins), 3 * (1.1 - number / rounds)
        wary = _informed_wins(firing_range, informed, layouts, shares, games // rounds, rate)
        wins += (caution * wary + (1 - caution) * blind - wins) / 12
        if number % 10 == 9:
            report(
                f"wins: {shares @ blind:.1%} against the blind, {shares @ wary:.1%} the informed"
            )
    whole = np.ceil(99 * _shares(wins) / _shares(wins).max() - 1e-3).clip(1).astype(int)
    return tuple((int(whole[n]), spell(firing_range, layouts[n])) for n in np.argsort(-wins))


def _shares(wins: NDArray[np.float64]) -> Floats:
    weights = np.exp((wins - wins.max()) / TEMPERATURE)
    return np.asarray(weights / weights.sum(), np.float32)


def _informed_wins(
    firing_range: FiringRange,
    informed: Apprentice,
    layouts: Ints,
    shares: Floats,
    games: int,
    rate: float,
) -> Floats:
    """Each layout's wins, were they played by these shares. The shooter learns meanwhile."""
    reveal(firing_range, layouts, shares)
    count = len(layouts)
    numbers = firing_range.rng.permutation(np.arange(max(games, count)) % count)
    costs = []
    for part in np.array_split(numbers, 1 + len(numbers) // GAMES_A_STEP):
        costs.append(
            informed.practise(
                firing_range.strew(layouts[part]), HARD_RACE, shares[part] * count, 0.01
            )
        )
        informed.improve(rate)
    means = np.bincount(numbers, np.concatenate(costs)) / np.bincount(numbers)
    return np.asarray(means / HARD_RACE[-1], np.float32)


def reveal(firing_range: FiringRange, layouts: Ints, shares: Floats) -> None:
    firing_range.reveal(images(firing_range, layouts).reshape(-1, SHIPS), shares.repeat(8))


def candidates(firing_range: FiringRange) -> Ints:
    """Tight layouts, and the same with one-deckers in nooks: good ones, but not all alike."""
    layouts, chosen = tight_layouts(firing_range, 56), []
    singles = np.flatnonzero(firing_range.length == 1)
    for ship, count in enumerate(CANDIDATES, LONG_SHIPS):
        promise = np.concatenate(
            [_blind_forecast(firing_range, part) for part in np.array_split(layouts, 20)]
        )
        # Open water counts again, since it is all that holds up an informed shooter.
        promise += 0.35 * firing_range.open_water(layouts).sum(axis=1)
        promise += firing_range.rng.gumbel(0, 0.15, len(layouts))
        layouts = layouts[np.argsort(-promise)[:20_000]]
        chosen.append(layouts[:count])
        free = firing_range.footprint[layouts].sum(axis=1) == 0
        rows, cells = np.nonzero(free & (free @ firing_range.rim[singles].T <= 3))
        layouts = layouts[rows]
        layouts[:, ship] = singles[cells]
        layouts = distinct(firing_range, layouts)
    return np.concatenate(chosen)


def _blind_forecast(firing_range: FiringRange, layouts: Ints) -> Floats:
    """About the misses of a blind shooter.

    He shoots an open cell unless it comes after all four one-deckers, and a cell of a rim if it
    comes before every deck that would give it away.
    """
    free = (firing_range.footprint[layouts].sum(axis=1) == 0).astype(np.float32)
    beside = (firing_range.rim[layouts] * firing_range.length[layouts][..., None]).sum(axis=1)
    rims = np.where(beside > 0, 1 / (1 + beside), 0).sum(axis=1)
    neighbours = firing_range.rim[np.flatnonzero(firing_range.length == 1)].reshape(CELLS, CELLS)
    room = (free @ neighbours * free).sum(axis=1) / free.sum(axis=1)
    strewn = (layouts == NOWHERE).sum(axis=1)
    return np.asarray(rims + 0.8 * free.sum(axis=1) - strewn * (0.8 + 0.3 * room), np.float32)


def _blind_wins(firing_range: FiringRange, layouts: Ints, games_each: int) -> Floats:
    """One who shoots the border first is taken to pack his own ships there."""
    wins = []
    for mirrored in images(firing_range, layouts):
        fleets = firing_range.strew(mirrored.repeat(1 + games_each // 8, axis=0))
        plain = PLAIN_RACE[firing_range.blind_misses(fleets)].mean() / PLAIN_RACE[-1]
        border = (
            PACKED_RACE[firing_range.blind_misses(fleets, BORDER_FIRST)].mean() / PACKED_RACE[-1]
        )
        wins.append((1 - BORDER_WEIGHT) * plain + BORDER_WEIGHT * border)
    return np.array(wins, np.float32)
