import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from kletka.arena.bots import Bot, Kind
from kletka.errors import InputError
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.rules import Fleet, fleet_flaw
from kletka.games.battleship.transcript import Transcript
from kletka.games.battleship.tuning.best_response import (
    champion_fleets,
    counter_module,
    informed_shooter,
)
from kletka.games.battleship.tuning.costs import win_chance
from kletka.games.battleship.tuning.firing_range import MISSES, FiringRange, Lesson, Shooter
from kletka.games.battleship.tuning.gunnery import Apprentice, new_gunner
from kletka.games.battleship.tuning.hard_fleets import Islands, hardest_fleet
from kletka.games.battleship.tuning.layouts import images, parse, tight_layouts
from kletka.games.battleship.tuning.placers import (
    mutate,
    placed_fleets,
    uniform_fleets,
    varied_fleets,
)
from kletka.games.battleship.tuning.scout import Scout, traits
from kletka.games.battleship.tuning.styles import fit_style
from kletka.games.battleship.tuning.tables import gunner_parts, read_tables, write_tables
from tests.modules import play

SOURCE = builtin_source("champion").decode()
TABLES = read_tables(SOURCE)
CHAMPION = Shooter(TABLES.styles, TABLES.gunner)


@pytest.fixture(scope="module")
def compiled_range():
    return FiringRange(1)


@pytest.fixture
def firing_range(compiled_range):
    compiled_range.seed(1)
    return compiled_range


def tune(*words):
    command = [sys.executable, "-m", "kletka.battleship.tuning", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_module_is_just_what_its_tables_write():
    assert write_tables(SOURCE, TABLES) == SOURCE


def test_the_module_sets_its_layouts_in_their_mirror_images(firing_range):
    layouts = parse(firing_range, (ships for _, ships in TABLES.layouts))
    for fleet in firing_range.strew(layouts):
        assert fleet_flaw(firing_range.field(fleet)) is None
    whole = "a0- a5- c0| j0- g0| a9| j9- e5- c7- h4-"
    source = write_tables(SOURCE, replace(TABLES, layouts=((1, whole),))).encode()
    bot = Bot("fixed", Kind.CPP, source, "fixed.cpp")
    played = {Transcript.unpack(play(bot, seeds=(n, 0)).transcript).fields[0] for n in range(60)}
    mirrored = images(firing_range, parse(firing_range, [whole]))[0]
    assert played == set(map(firing_range.field, mirrored))


@pytest.mark.parametrize(
    "text",
    ["a0- a4- c0| j0- g0| a9|", "a7- a0- c0| j0- g0| e9|", "a0- a5-", "a0- a5- c0| j0- g0|  a9|"],
)
def test_an_illegal_layout_is_refused(firing_range, text):
    with pytest.raises(InputError, match="not a legal layout"):
        parse(firing_range, [text])


def test_drawn_and_mutated_fleets_are_legal(firing_range):
    fleets = np.concatenate([uniform_fleets(firing_range, 200), varied_fleets(firing_range, 200)])
    for fleet in [*fleets, *mutate(firing_range, fleets)]:
        assert fleet_flaw(firing_range.field(fleet)) is None


def test_long_ships_leave_at_most_sixty_open_cells(firing_range):
    tightest = tight_layouts(firing_range, 60)
    assert set(firing_range.open_water(tightest).sum(axis=1)) == {60}
    listed = {frozenset(each[:6]) for each in images(firing_range, tightest).reshape(-1, 10)}
    drawn = placed_fleets(firing_range, (3, 0, 0, 0), 1000, 40)
    drawn = drawn[firing_range.open_water(drawn).sum(axis=1) >= 60]
    assert len(listed) == 436
    assert len(drawn) > 50
    assert {frozenset(fleet[:6]) for fleet in drawn} <= listed


def test_a_win_chance_is_that_of_the_games_played_out():
    own, enemy = np.random.default_rng(0).integers(30, 40, (2, 30))
    games = [a < b or (a == b and starts) for a, b, starts in product(own, enemy, (True, False))]
    assert win_chance(own, enemy) == pytest.approx(np.mean(games))


def test_the_blind_shooter_misses_as_a_plain_one_does(firing_range):
    def plain_misses(field):
        fleet, unknown, wounds, misses = Fleet(field), set(product(range(10), repeat=2)), [], 0
        while not fleet.is_sunk():
            beside = {
                (r + a, c + b) for r, c in wounds for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
            }
            targets = sorted(beside & unknown or unknown)
            row, column = targets[firing_range.rng.integers(len(targets))]
            answer = fleet.fire(10 * row + column)
            unknown.remove((row, column))
            misses += answer == "p"
            wounds += [(row, column)] * (answer != "p")
            steps = list(product((-1, 0, 1) if answer == "k" else (-1, 1), repeat=2))
            unknown -= {(r + a, c + b) for r, c in wounds for a, b in steps}
            wounds *= answer != "k"
        return misses

    fleets = uniform_fleets(firing_range, 800)
    plain = np.mean([plain_misses(firing_range.field(fleet)) for fleet in fleets])
    assert firing_range.blind_misses(fleets.repeat(20, 0)).mean() == pytest.approx(plain, abs=0.7)


def test_taking_out_the_luck_keeps_the_mean_and_narrows_the_spread(firing_range):
    misses, fair = firing_range.shoot(champion_fleets(firing_range, TABLES, 2000), CHAMPION)
    assert fair.mean() == pytest.approx(misses.mean(), abs=0.5)
    assert fair.std() < 0.7 * misses.std()


def test_a_style_learns_that_ships_hug_the_shore(firing_range):
    style = fit_style(firing_range, placed_fleets(firing_range, (0, 0, 8, 0), 200))
    two_deckers = style[2:27].reshape(5, 5)
    assert two_deckers[0].min() > two_deckers[1:].max() + 1


def test_the_gradient_points_to_more_misses_in_every_part(firing_range):
    fleets, gunner = uniform_fleets(firing_range, 400), new_gunner(firing_range.rng)
    gunner_parts(gunner)["output"][0] = firing_range.rng.normal(0, 30, 24)
    gradient = np.zeros_like(gunner)
    firing_range.shoot(fleets, Shooter(TABLES.styles, gunner), MISSES, Lesson(gradient, 1, 0))
    for name, slope in gunner_parts(gradient).items():
        costs = []
        for sign in (-1, 1):
            moved = gunner.copy()
            gunner_parts(moved)[name][:] += sign * 400 * slope / np.linalg.norm(slope)
            costs.append(firing_range.shoot(fleets, Shooter(TABLES.styles, moved))[1].mean())
        assert costs[0] < costs[1], name


def test_a_blind_gunner_learns_to_aim(firing_range):
    blind = Shooter(TABLES.styles, np.zeros_like(TABLES.gunner))
    apprentice, fleets = Apprentice(firing_range, blind), uniform_fleets(firing_range, 1500)
    for step in np.split(fleets[:1000], 40):
        apprentice.practise(step, MISSES, 1, 0.003)
        apprentice.improve(5)
    before, after = (
        firing_range.shoot(fleets[1000:], each)[1].mean() for each in (blind, apprentice.shooter)
    )
    assert after < before - 1.5


def test_the_search_finds_a_shooters_blind_spot(firing_range):
    def corners_taken(fleets):
        return firing_range.decks[fleets[:, 6:]][:, :, [0, 9, 90, 99]].sum(axis=(1, 2))

    def hates_corners(fleets):
        return 30 + 5 * corners_taken(fleets) + firing_range.rng.normal(0, 3, len(fleets))

    assert corners_taken(hardest_fleet(firing_range, hates_corners, 40_000)[None]) == 4


def test_mirror_images_have_the_same_traits(firing_range):
    mirrored = images(firing_range, varied_fleets(firing_range, 50))
    seen = traits(firing_range, mirrored.reshape(-1, 10)).reshape(50, 8, -1)
    assert (seen == seen[:, :1]).all()
    assert len(np.unique(seen[:, 0], axis=0)) == 50


def test_the_scout_learns_a_lean_from_noisy_games_and_leads_fleets_that_way(firing_range):
    def ashore(fleets):
        rows, columns = np.divmod(fleets[:, 6:], 11)
        return ((rows % 9 == 0) | (columns % 9 == 0)).sum(axis=1)

    scout, fleets = Scout(firing_range, 10_000), uniform_fleets(firing_range, 2000)
    scout.watch(fleets, 35 + 2 * ashore(fleets) + firing_range.rng.normal(0, 3, len(fleets)))
    assert ashore(fleets).mean() < 2.2
    assert ashore(scout.lead(fleets[:50], 40, 0.1, 60)).mean() > 3.5


def test_a_narrow_island_stays_narrow_though_open_water_pays(firing_range):
    islands = Islands(firing_range, 2, 32, 10_000)
    for _ in range(60):
        widths = firing_range.open_water(islands.fleets.reshape(-1, 10)).sum(axis=1).reshape(2, -1)
        islands.breed(0.3 * widths)
    assert widths[0].mean() < 45 < 55 < widths[1].mean()


def test_knowing_the_champions_layout_saves_misses(firing_range):
    known = replace(TABLES, layouts=((1, "a0- a5- c0| j0- g0| a9| j9- e5- c7-"),))
    fleets = champion_fleets(firing_range, known, 200)
    novice = Shooter(TABLES.styles, new_gunner(firing_range.rng), informed=True)
    informed = informed_shooter(firing_range, known, novice, MISSES, 2000)
    knowing, guessing = (
        firing_range.shoot(fleets, each)[1].mean() for each in (informed, CHAMPION)
    )
    assert knowing < guessing - 5


def test_one_command_rebuilds_every_table_and_the_counter_bot_plays_it(firing_range, tmp_path):
    module = tmp_path / "mine.cpp"
    module.write_bytes(SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert tune("all", "--module", module, "--effort", 0.001).returncode == 0
    rebuilt = read_tables(module.read_text())
    for name in ("layouts", "styles", "gunner"):
        assert not np.array_equal(getattr(rebuilt, name), getattr(TABLES, name)), name
    counter = counter_module(firing_range, module.read_text(), 300, print)
    assert len(counter) <= 40_000
    bots = [Bot(name, Kind.CPP, text.encode(), f"{name}.cpp")
            for name, text in (("mine", module.read_text()), ("counter", counter))]  # fmt: skip
    for seed in range(10):
        outcome = Battleship().play(tuple(bots), (seed, seed))
        assert outcome.reason == "sunk", outcome.detail


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (builtin_source("random").decode(), "no table LAYOUTS"),
        (SOURCE.replace("GUNNER = {\n", "GUNNER = {\n  1,\n"), "GUNNER has 1587 numbers"),
    ],
    ids=["another bot", "a number too many"],
)
def test_a_module_without_the_tables_is_refused(tmp_path, source, complaint):
    (tmp_path / "other.cpp").write_text(source)
    done = tune("gunner", "--module", tmp_path / "other.cpp")
    assert done.returncode == 2
    assert complaint in done.stderr
