"""Builds the counter-bot: the best response to a champion, in its shots and in its fleet."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from kletka.games.battleship.tuning.costs import losing_chances, race_costs, win_chance
from kletka.games.battleship.tuning.firing_range import FiringRange, Shooter
from kletka.games.battleship.tuning.gunnery import Apprentice, new_gunner
from kletka.games.battleship.tuning.hard_fleets import hardest_fleet
from kletka.games.battleship.tuning.hiding import reveal
from kletka.games.battleship.tuning.layouts import parse, spell
from kletka.games.battleship.tuning.tables import (
    Floats,
    Ints,
    Tables,
    read_tables,
    write_table,
    write_tables,
)

GAMES_A_STEP = 128
WIN = 30  # about so many misses


def counter_module(
    firing_range: FiringRange, champion: str, games: int, report: Callable[[str], None]
) -> str:
    """The source of a contest module, trained in about so many games."""
    tables = read_tables(champion)
    shooter, trials = Shooter(tables.styles, tables.gunner), 1 + games // 50
    # What a miss is worth to either side depends on the other's misses, so the two take turns.
    novice = Shooter(tables.styles, new_gunner(firing_range.rng), informed=True)
    informed = informed_shooter(firing_range, tables, novice, race_costs(41, 3), games // 9)
    own = firing_range.shoot(champion_fleets(firing_range, tables, trials), informed)[0]
    costs = WIN * losing_chances(own)
    fleet = hardest_fleet(
        firing_range, lambda fleets: firing_range.shoot(fleets, shooter, costs)[1], 2 * games // 3
    )
    enemy = firing_range.shoot(fleet[None].repeat(trials, axis=0), shooter)[0]
    costs = WIN * losing_chances(enemy)
    informed = informed_shooter(firing_range, tables, informed, costs, 2 * games // 9)
    own = firing_range.shoot(champion_fleets(firing_range, tables, trials), informed)[0]
    report(f"misses: counter-bot {own.mean():.1f}, champion {enemy.mean():.1f}")
    report(f"the counter-bot should win {win_chance(own, enemy):.1%}")

    counter = Path(__file__).with_name("counter.cpp").read_text()
    counter = write_table(counter, "FLEET", [f'"{spell(firing_range, fleet)}"'])
    retrained = write_tables(champion, replace(tables, gunner=informed.gunner))
    return _without_comments(counter.replace('#include "champion.cpp"\n', retrained))


def champion_fleets(firing_range: FiringRange, tables: Tables, count: int) -> Ints:
    """Never mirrored, which is all the same to a gunner: it has no favourite side."""
    layouts, shares = _layouts(firing_range, tables.layouts)
    return firing_range.strew(firing_range.rng.choice(layouts, count, p=shares))


def informed_shooter(
    firing_range: FiringRange, tables: Tables, pupil: Shooter, costs: Floats, games: int
) -> Shooter:
    reveal(firing_range, *_layouts(firing_range, tables.layouts))
    apprentice, steps = Apprentice(firing_range, pupil), 1 + games // GAMES_A_STEP
    fleets = champion_fleets(firing_range, tables, steps * GAMES_A_STEP)
    for step, part in enumerate(np.split(fleets, steps)):
        left = 1 - step / steps
        apprentice.practise(part, costs, 1, entropy=0.02 * left**2)
        apprentice.improve(4 * left + 0.1)
    return apprentice.shooter


def _layouts(firing_range: FiringRange, table: tuple[tuple[int, str], ...]) -> tuple[Ints, Floats]:
    shares = np.array([share for share, _ in table], np.float32)
    return parse(firing_range, (ships for _, ships in table)), shares / shares.sum()


def _without_comments(source: str) -> str:
    """The two modules together must stay within the contest's 40 KB."""
    lines = (line.partition("//")[0].strip() for line in source.splitlines())
    return "".join(re.sub(r" ([-+*/<>=]=?) ", r"\1", line) + "\n" for line in lines if line)
