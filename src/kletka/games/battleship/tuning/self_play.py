"""Trains the champion's gunner against uniform fleets, varied ones, and ones that adapt to it."""

from collections.abc import Callable

import numpy as np

from kletka.games.battleship.tuning.costs import race_costs
from kletka.games.battleship.tuning.firing_range import MISSES, SHIPS, FiringRange, Shooter
from kletka.games.battleship.tuning.gunnery import Apprentice, new_gunner
from kletka.games.battleship.tuning.hard_fleets import Islands
from kletka.games.battleship.tuning.placers import (
    mutate,
    next_uniform,
    uniform_fleets,
    varied_fleets,
)
from kletka.games.battleship.tuning.tables import Floats, Ints

ISLANDS, ISLAND_SIZE, SCOUT_MEMORY = 8, 24, 60_000
UNIFORM, VARIED, REMEMBERED = 112, 32, 64  # a step's games
GAMES_A_STEP = UNIFORM + VARIED + REMEMBERED + ISLANDS * ISLAND_SIZE
KEPT = 4  # fleets of a step, to be met again
PLAIN_ENTROPY, VARIED_ENTROPY, WIDE_ENTROPY = 0.004, 0.015, 0.05
VARIED_WEIGHT = 0.25  # among the fleets that don't adapt
# The enemy's misses: a plain one's, though here every shot counts too, and an informed one's.
PLAIN_RACE, HARD_RACE = (race_costs(47, 4.5) + MISSES) / 2, race_costs(39, 6)


def train_gunner(
    firing_range: FiringRange,
    styles: Floats,
    games: int,
    caution: float,
    report: Callable[[str], None],
) -> Floats:
    """`caution` is the weight of the fleets that adapt."""
    rng, steps = firing_range.rng, 1 + games // GAMES_A_STEP
    apprentice = Apprentice(firing_range, Shooter(styles, new_gunner(rng)))
    uniform = uniform_fleets(firing_range, UNIFORM)
    varied = varied_fleets(firing_range, VARIED + games // 50)
    islands = Islands(firing_range, ISLANDS, ISLAND_SIZE, SCOUT_MEMORY)
    remembered = np.zeros((steps, KEPT, SHIPS), np.int32)
    gunner = apprentice.shooter.gunner.copy()

    def practise_on_hard(fleets: Ints, weight: float) -> Floats:
        # In a wide sea the order of the shots matters little, so chance costs little.
        width = firing_range.open_water(fleets).sum(axis=1).mean()
        entropy = float(np.interp(width, [42, 54], [PLAIN_ENTROPY, WIDE_ENTROPY]))
        return apprentice.practise(fleets, HARD_RACE, caution * weight / len(fleets), entropy)

    for step in range(steps):
        uniform = next_uniform(firing_range, uniform)
        plain = (1 - caution) * (1 - VARIED_WEIGHT) / UNIFORM
        apprentice.practise(uniform, PLAIN_RACE, plain, PLAIN_ENTROPY)
        plain = (1 - caution) * VARIED_WEIGHT / VARIED
        apprentice.practise(rng.choice(varied, VARIED), HARD_RACE, plain, VARIED_ENTROPY)

        threat = np.exp(islands.cost - islands.cost.max())
        threat /= threat.sum()
        islands.breed(np.stack(list(map(practise_on_hard, islands.fleets, 0.4 * threat))))
        if step % 60 == 0:
            islands.resettle_weakest()

        # Past threats are met again, or each blind spot would be mended by making another.
        feared = rng.choice(ISLANDS, KEPT, p=threat)
        remembered[step] = islands.fleets[feared, rng.integers(ISLAND_SIZE, size=KEPT)]
        past = rng.choice(remembered[step // 3 : step + 1].reshape(-1, SHIPS), REMEMBERED)
        past[::2] = mutate(firing_range, past[::2])
        for alike in np.split(past[np.argsort(firing_range.open_water(past).sum(axis=1))], 4):
            practise_on_hard(alike, 0.6 / 4)

        apprentice.improve(0.7 * (1 - step / steps) + 0.05 + 2 * 0.99**step)
        # The two sides chase each other in circles, and the mean is steadier than the last.
        gunner += (apprentice.shooter.gunner - gunner) * min(1, 10 / steps)
        if (step + 1) % (1 + steps // 10) == 0:
            _report_misses(firing_range, Shooter(styles, gunner), islands, games // 1000, report)
    return np.round(gunner)


def _report_misses(
    firing_range: FiringRange,
    shooter: Shooter,
    islands: Islands,
    games: int,
    report: Callable[[str], None],
) -> None:
    samples = uniform_fleets(firing_range, 1 + games), islands.fleets.reshape(-1, SHIPS)
    plain, hard = (firing_range.shoot(each, shooter)[1].mean() for each in samples)
    report(f"misses: {plain:.1f} at uniform fleets, {hard:.1f} at those that adapt")
