"""Trains the champion's gunner against uniform fleets, varied ones, and ones that adapt to it."""

from collections.abc import Callable

import numpy as np

from kletka.battleship.tuning.costs import race_costs
from kletka.battleship.tuning.firing_range import MISSES, SHIPS, FiringRange, Shooter
from kletka.battleship.tuning.gunnery import Apprentice, new_gunner
from kletka.battleship.tuning.hard_fleets import Islands, mutate
from kletka.battleship.tuning.placers import next_uniform, uniform_fleets, varied_fleets
from kletka.battleship.tuning.tables import Floats

ISLANDS, ISLAND_SIZE = 16, 32
UNIFORM, VARIED, REMEMBERED, VISITS = 88, 32, 48, 4  # a step's games; a visit is to an island
GAMES_A_STEP = UNIFORM + VARIED + REMEMBERED + VISITS * ISLAND_SIZE
PLAIN_ENTROPY, HARD_ENTROPY = 0.004, 0.05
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
    islands = Islands(firing_range, ISLANDS, ISLAND_SIZE)
    remembered = np.zeros((steps, SHIPS), np.int32)
    gunner = apprentice.shooter.gunner.copy()
    for step in range(steps):
        left = 1 - step / steps
        uniform = next_uniform(firing_range, uniform)
        for fleets, share in (
            (uniform, 1 - VARIED_WEIGHT),
            (rng.choice(varied, VARIED), VARIED_WEIGHT),
        ):
            apprentice.practise(
                fleets, PLAIN_RACE, (1 - caution) * share / len(fleets), PLAIN_ENTROPY
            )

        threat = np.exp((islands.cost - islands.cost.max()) / 2)
        for visit in range(step * VISITS, (step + 1) * VISITS):
            island = visit % ISLANDS
            weight = caution / 2 * threat[island] / threat.mean() / (VISITS * ISLAND_SIZE)
            costs = apprentice.practise(islands.fleets[island], HARD_RACE, weight, HARD_ENTROPY)
            islands.breed(island, costs)
        if step % 40 == 0:
            islands.resettle_weakest()

        # Past threats are met again, or each blind spot would be mended by making another.
        remembered[step] = rng.choice(islands.fleets[rng.choice(ISLANDS, p=threat / threat.sum())])
        past = mutate(firing_range, remembered[rng.integers(step // 3, step + 1, REMEMBERED)])
        apprentice.practise(past, HARD_RACE, caution / 2 / REMEMBERED, HARD_ENTROPY)

        apprentice.improve(0.8 * left + 0.05 + 2 * 0.99**step)
        # The two sides chase each other in circles, and the mean is steadier than the last.
        gunner += (apprentice.shooter.gunner - gunner) * min(1, 12 / steps)
        if (step + 1) % (1 + steps // 10) == 0:
            shooter = Shooter(styles, gunner)
            samples = (
                uniform_fleets(firing_range, 1 + games // 1000),
                islands.fleets.reshape(-1, SHIPS),
            )
            plain, hard = (firing_range.shoot(each, shooter)[1].mean() for each in samples)
            report(f"misses: {plain:.1f} at uniform fleets, {hard:.1f} at those that adapt")
    return np.round(gunner)
