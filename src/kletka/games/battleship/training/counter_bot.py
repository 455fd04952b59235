"""Builds the counter-bot: the best response to a champion, in both its shots and its fleet."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from kletka.games.battleship.training.costs import logistic_costs, losing_chances, win_chance
from kletka.games.battleship.training.hard_fleets import hardest_fleet
from kletka.games.battleship.training.layout_shares import reveal
from kletka.games.battleship.training.layouts import layout_text, parse_layouts
from kletka.games.battleship.training.policy_gradient import Learner, new_gunner
from kletka.games.battleship.training.simulator import Shooter, Simulator
from kletka.games.battleship.training.tables import (
    Floats,
    Ints,
    Tables,
    read_tables,
    write_table,
    write_tables,
)

GAMES_PER_STEP = 128
LOSS_COST = 30  # of a lost game, in misses


def counter_module(
    simulator: Simulator, champion: str, games: int, report: Callable[[str], None]
) -> str:
    """The source of a contest module, trained in about this many games."""
    tables = read_tables(champion)
    shooter, trials = Shooter(tables.styles, tables.gunner), 1 + games // 50
    # A miss's cost depends on the other side's misses, so shots and fleet are trained in turn.
    untrained = Shooter(tables.styles, new_gunner(simulator.rng), informed=True)
    informed = informed_shooter(simulator, tables, untrained, logistic_costs(41, 3), games // 9)
    own = simulator.shoot(champion_fleets(simulator, tables, trials), informed)[0]
    costs = LOSS_COST * losing_chances(own)
    fleet = hardest_fleet(
        simulator, lambda fleets: simulator.shoot(fleets, shooter, costs)[1], 2 * games // 3
    )
    enemy = simulator.shoot(fleet[None].repeat(trials, axis=0), shooter)[0]
    costs = LOSS_COST * losing_chances(enemy)
    informed = informed_shooter(simulator, tables, informed, costs, 2 * games // 9)
    own = simulator.shoot(champion_fleets(simulator, tables, trials), informed)[0]
    report(f"misses: counter-bot {own.mean():.1f}, champion {enemy.mean():.1f}")
    report(f"the counter-bot should win {win_chance(own, enemy):.1%}")

    counter = Path(__file__).with_name("counter.cpp").read_text()
    counter = write_table(counter, "FLEET", [f'"{layout_text(simulator, fleet)}"'])
    retrained = write_tables(champion, replace(tables, gunner=informed.gunner))
    return _without_comments(counter.replace('#include "champion.cpp"\n', retrained))


def champion_fleets(simulator: Simulator, tables: Tables, count: int) -> Ints:
    """Never mirrored, since a gunner treats all mirror images alike."""
    layouts, shares = _layouts(simulator, tables.layouts)
    return simulator.complete(simulator.rng.choice(layouts, count, p=shares))


def informed_shooter(
    simulator: Simulator, tables: Tables, start: Shooter, costs: Floats, games: int
) -> Shooter:
    reveal(simulator, *_layouts(simulator, tables.layouts))
    learner, steps = Learner(simulator, start), 1 + games // GAMES_PER_STEP
    fleets = champion_fleets(simulator, tables, steps * GAMES_PER_STEP)
    for step, part in enumerate(np.split(fleets, steps)):
        left = 1 - step / steps
        learner.play(part, costs, 1, entropy=0.02 * left**2)
        learner.update(4 * left + 0.1)
    return learner.shooter


def _layouts(simulator: Simulator, table: tuple[tuple[int, str], ...]) -> tuple[Ints, Floats]:
    shares = np.array([share for share, _ in table], np.float32)
    return parse_layouts(simulator, (ships for _, ships in table)), shares / shares.sum()


def _without_comments(source: str) -> str:
    """The two modules together must stay within the contest's 40 KB."""
    lines = (line.partition("//")[0].strip() for line in source.splitlines())
    return "".join(re.sub(r" ([-+*/<>=]=?) ", r"\1", line) + "\n" for line in lines if line)
