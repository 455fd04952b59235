"""Trains the champion's gunner against uniform fleets, varied ones, and ones that adapt to it."""

from collections.abc import Callable

import numpy as np

from kletka.games.battleship.training.costs import logistic_costs
from kletka.games.battleship.training.hard_fleets import Islands
from kletka.games.battleship.training.policy_gradient import Learner, new_gunner
from kletka.games.battleship.training.random_fleets import (
    mutate,
    next_uniform,
    uniform_fleets,
    varied_fleets,
)
from kletka.games.battleship.training.simulator import MISSES, SHIPS, Shooter, Simulator
from kletka.games.battleship.training.tables import Floats, Ints

ISLANDS, ISLAND_SIZE, MODEL_MEMORY = 8, 24, 60_000
UNIFORM, VARIED, REPLAYED = 112, 32, 64  # a step's games
GAMES_PER_STEP = UNIFORM + VARIED + REPLAYED + ISLANDS * ISLAND_SIZE
KEPT = 4  # fleets of a step, to be replayed later
PLAIN_ENTROPY, VARIED_ENTROPY, WIDE_ENTROPY = 0.004, 0.015, 0.05
VARIED_WEIGHT = 0.25  # among the fleets that don't adapt
# Against an ordinary enemy, with a cost for every miss added; and against an informed one.
PLAIN_COSTS, HARD_COSTS = (logistic_costs(47, 4.5) + MISSES) / 2, logistic_costs(39, 6)


def train_gunner(
    simulator: Simulator,
    styles: Floats,
    games: int,
    caution: float,
    report: Callable[[str], None],
) -> Floats:
    """`caution` is the weight of the fleets that adapt."""
    rng, steps = simulator.rng, 1 + games // GAMES_PER_STEP
    learner = Learner(simulator, Shooter(styles, new_gunner(rng)))
    uniform = uniform_fleets(simulator, UNIFORM)
    varied = varied_fleets(simulator, VARIED + games // 50)
    islands = Islands(simulator, ISLANDS, ISLAND_SIZE, MODEL_MEMORY)
    history = np.zeros((steps, KEPT, SHIPS), np.int32)
    gunner = learner.shooter.gunner.copy()

    def play_hard(fleets: Ints, weight: float) -> Floats:
        # With much open water the order of shots matters little, so randomness costs little.
        open_cells = simulator.open_water(fleets).sum(axis=1).mean()
        entropy = float(np.interp(open_cells, [42, 54], [PLAIN_ENTROPY, WIDE_ENTROPY]))
        return learner.play(fleets, HARD_COSTS, caution * weight / len(fleets), entropy)

    for step in range(steps):
        uniform = next_uniform(simulator, uniform)
        plain = (1 - caution) * (1 - VARIED_WEIGHT) / UNIFORM
        learner.play(uniform, PLAIN_COSTS, plain, PLAIN_ENTROPY)
        plain = (1 - caution) * VARIED_WEIGHT / VARIED
        learner.play(rng.choice(varied, VARIED), HARD_COSTS, plain, VARIED_ENTROPY)

        hardness = np.exp(islands.cost - islands.cost.max())
        hardness /= hardness.sum()
        islands.evolve(np.stack(list(map(play_hard, islands.fleets, 0.4 * hardness))))
        if step % 60 == 0:
            islands.restart_weakest()

        # Past hard fleets are replayed, or fixing one weak point would bring back another.
        chosen = rng.choice(ISLANDS, KEPT, p=hardness)
        history[step] = islands.fleets[chosen, rng.integers(ISLAND_SIZE, size=KEPT)]
        past = rng.choice(history[step // 3 : step + 1].reshape(-1, SHIPS), REPLAYED)
        past[::2] = mutate(simulator, past[::2])
        for alike in np.split(past[np.argsort(simulator.open_water(past).sum(axis=1))], 4):
            play_hard(alike, 0.6 / 4)

        learner.update(0.7 * (1 - step / steps) + 0.05 + 2 * 0.99**step)
        # Gunner and fleets keep adapting to each other, so the mean is steadier than the last.
        gunner += (learner.shooter.gunner - gunner) * min(1, 10 / steps)
        if (step + 1) % (1 + steps // 10) == 0:
            _report_misses(simulator, Shooter(styles, gunner), islands, games // 1000, report)
    return np.round(gunner)


def _report_misses(
    simulator: Simulator,
    shooter: Shooter,
    islands: Islands,
    games: int,
    report: Callable[[str], None],
) -> None:
    samples = uniform_fleets(simulator, 1 + games), islands.fleets.reshape(-1, SHIPS)
    plain, hard = (simulator.shoot(each, shooter)[1].mean() for each in samples)
    report(f"misses: {plain:.1f} at uniform fleets, {hard:.1f} at those that adapt")
