import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from kletka.errors import InputError
from kletka.game.bots import Bot, Kind
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.rules import Fleet, fleet_flaw
from kletka.games.battleship.training.cost_model import CostModel, features
from kletka.games.battleship.training.costs import win_chance
from kletka.games.battleship.training.counter_bot import (
    champion_fleets,
    counter_module,
    informed_shooter,
)
from kletka.games.battleship.training.hard_fleets import Islands, hardest_fleet
from kletka.games.battleship.training.layouts import mirror_images, parse_layouts, tight_layouts
from kletka.games.battleship.training.policy_gradient import Learner, new_gunner
from kletka.games.battleship.training.random_fleets import (
    mutate,
    placed_fleets,
    uniform_fleets,
    varied_fleets,
)
from kletka.games.battleship.training.simulator import MISSES, GradientRequest, Shooter, Simulator
from kletka.games.battleship.training.styles import fit_style
from kletka.games.battleship.training.tables import gunner_parts, read_tables, write_tables
from kletka.games.battleship.transcript import Transcript
from tests.modules import play

SOURCE = builtin_source("champion").decode()
TABLES = read_tables(SOURCE)
CHAMPION = Shooter(TABLES.styles, TABLES.gunner)


@pytest.fixture(scope="module")
def compiled_simulator():
    return Simulator(1)


@pytest.fixture
def simulator(compiled_simulator):
    compiled_simulator.seed(1)
    return compiled_simulator


def field(simulator, fleet):
    return "".join("#" if deck else "." for deck in simulator.decks[fleet].sum(axis=0))


def train(*words):
    command = [sys.executable, "-m", "kletka.battleship.tuning", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_module_is_just_what_its_tables_write():
    assert write_tables(SOURCE, TABLES) == SOURCE


def test_the_module_sets_its_layouts_in_their_mirror_images(simulator):
    layouts = parse_layouts(simulator, (ships for _, ships in TABLES.layouts))
    for fleet in simulator.complete(layouts):
        assert fleet_flaw(field(simulator, fleet)) is None
    whole = "a0- a5- c0| j0- g0| a9| j9- e5- c7- h4-"
    source = write_tables(SOURCE, replace(TABLES, layouts=((1, whole),))).encode()
    bot = Bot("fixed", Kind.CPP, source, "fixed.cpp")
    played = {Transcript.unpack(play(bot, seeds=(n, 0)).transcript).fields[0] for n in range(60)}
    mirrored = mirror_images(simulator, parse_layouts(simulator, [whole]))[0]
    assert played == {field(simulator, fleet) for fleet in mirrored}


@pytest.mark.parametrize(
    "text",
    ["a0- a4- c0| j0- g0| a9|", "a7- a0- c0| j0- g0| e9|", "a0- a5-", "a0- a5- c0| j0- g0|  a9|"],
)
def test_an_illegal_layout_is_refused(simulator, text):
    with pytest.raises(InputError, match="not a legal layout"):
        parse_layouts(simulator, [text])


def test_drawn_and_mutated_fleets_are_legal(simulator):
    fleets = np.concatenate([uniform_fleets(simulator, 200), varied_fleets(simulator, 200)])
    for fleet in [*fleets, *mutate(simulator, fleets)]:
        assert fleet_flaw(field(simulator, fleet)) is None


def test_long_ships_leave_at_most_sixty_open_cells(simulator):
    tightest = tight_layouts(simulator, 60)
    assert set(simulator.open_water(tightest).sum(axis=1)) == {60}
    listed = {frozenset(each[:6]) for each in mirror_images(simulator, tightest).reshape(-1, 10)}
    drawn = placed_fleets(simulator, (3, 0, 0, 0), 1000, 40)
    drawn = drawn[simulator.open_water(drawn).sum(axis=1) >= 60]
    assert len(listed) == 436
    assert len(drawn) > 50
    assert {frozenset(fleet[:6]) for fleet in drawn} <= listed


def test_a_win_chance_is_that_of_the_games_played_out():
    own, enemy = np.random.default_rng(0).integers(30, 40, (2, 30))
    games = [a < b or (a == b and starts) for a, b, starts in product(own, enemy, (True, False))]
    assert win_chance(own, enemy) == pytest.approx(np.mean(games))


def test_the_blind_shooter_misses_as_a_plain_one_does(simulator):
    def plain_misses(cells):
        fleet, unknown, wounds, misses = Fleet(cells), set(product(range(10), repeat=2)), [], 0
        while not fleet.is_sunk():
            beside = {
                (r + a, c + b) for r, c in wounds for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
            }
            targets = sorted(beside & unknown or unknown)
            row, column = targets[simulator.rng.integers(len(targets))]
            answer = fleet.fire(10 * row + column)
            unknown.remove((row, column))
            misses += answer == "p"
            wounds += [(row, column)] * (answer != "p")
            steps = list(product((-1, 0, 1) if answer == "k" else (-1, 1), repeat=2))
            unknown -= {(r + a, c + b) for r, c in wounds for a, b in steps}
            wounds *= answer != "k"
        return misses

    fleets = uniform_fleets(simulator, 800)
    plain = np.mean([plain_misses(field(simulator, fleet)) for fleet in fleets])
    assert simulator.blind_misses(fleets.repeat(20, 0)).mean() == pytest.approx(plain, abs=0.7)


def test_taking_out_the_luck_keeps_the_mean_and_narrows_the_spread(simulator):
    misses, smoothed = simulator.shoot(champion_fleets(simulator, TABLES, 2000), CHAMPION)
    assert smoothed.mean() == pytest.approx(misses.mean(), abs=0.5)
    assert smoothed.std() < 0.7 * misses.std()


def test_a_style_learns_that_ships_lie_along_the_border(simulator):
    style = fit_style(simulator, placed_fleets(simulator, (0, 0, 8, 0), 200))
    two_deckers = style[2:27].reshape(5, 5)
    assert two_deckers[0].min() > two_deckers[1:].max() + 1


def test_the_gradient_points_to_more_misses_in_every_part(simulator):
    fleets, gunner = uniform_fleets(simulator, 400), new_gunner(simulator.rng)
    gunner_parts(gunner)["output"][0] = simulator.rng.normal(0, 30, 24)
    gradient = np.zeros_like(gunner)
    simulator.shoot(fleets, Shooter(TABLES.styles, gunner), MISSES, GradientRequest(gradient, 1, 0))
    for name, part in gunner_parts(gradient).items():
        costs = []
        for sign in (-1, 1):
            moved = gunner.copy()
            gunner_parts(moved)[name][:] += sign * 400 * part / np.linalg.norm(part)
            costs.append(simulator.shoot(fleets, Shooter(TABLES.styles, moved))[1].mean())
        assert costs[0] < costs[1], name


def test_a_blind_gunner_learns_to_aim(simulator):
    blind = Shooter(TABLES.styles, np.zeros_like(TABLES.gunner))
    learner, fleets = Learner(simulator, blind), uniform_fleets(simulator, 1500)
    for step in np.split(fleets[:1000], 40):
        learner.play(step, MISSES, 1, 0.003)
        learner.update(5)
    before, after = (
        simulator.shoot(fleets[1000:], each)[1].mean() for each in (blind, learner.shooter)
    )
    assert after < before - 1.5


def test_the_search_finds_a_shooters_weak_point(simulator):
    def corners_taken(fleets):
        return simulator.decks[fleets[:, 6:]][:, :, [0, 9, 90, 99]].sum(axis=(1, 2))

    def hates_corners(fleets):
        return 30 + 5 * corners_taken(fleets) + simulator.rng.normal(0, 3, len(fleets))

    assert corners_taken(hardest_fleet(simulator, hates_corners, 40_000)[None]) == 4


def test_mirror_images_have_the_same_features(simulator):
    mirrored = mirror_images(simulator, varied_fleets(simulator, 50))
    seen = features(simulator, mirrored.reshape(-1, 10)).reshape(50, 8, -1)
    assert (seen == seen[:, :1]).all()
    assert len(np.unique(seen[:, 0], axis=0)) == 50


def test_the_cost_model_learns_from_noisy_games_and_finds_costly_fleets(simulator):
    def on_border(fleets):
        rows, columns = np.divmod(fleets[:, 6:], 11)
        return ((rows % 9 == 0) | (columns % 9 == 0)).sum(axis=1)

    model, fleets = CostModel(simulator, 10_000), uniform_fleets(simulator, 2000)
    model.record(fleets, 35 + 2 * on_border(fleets) + simulator.rng.normal(0, 3, len(fleets)))
    assert on_border(fleets).mean() < 2.2
    assert on_border(model.climb(fleets[:50], 40, 0.1, 60)).mean() > 3.5


def test_an_island_keeps_its_amount_of_open_water_though_more_would_pay(simulator):
    islands = Islands(simulator, 2, 32, 10_000)
    for _ in range(60):
        open_cells = simulator.open_water(islands.fleets.reshape(-1, 10)).sum(axis=1).reshape(2, -1)
        islands.evolve(0.3 * open_cells)
    assert open_cells[0].mean() < 45 < 55 < open_cells[1].mean()


def test_knowing_the_champions_layout_saves_misses(simulator):
    known = replace(TABLES, layouts=((1, "a0- a5- c0| j0- g0| a9| j9- e5- c7-"),))
    fleets = champion_fleets(simulator, known, 200)
    untrained = Shooter(TABLES.styles, new_gunner(simulator.rng), informed=True)
    informed = informed_shooter(simulator, known, untrained, MISSES, 2000)
    knowing, guessing = (simulator.shoot(fleets, each)[1].mean() for each in (informed, CHAMPION))
    assert knowing < guessing - 5


def test_one_command_rebuilds_every_table_and_the_counter_bot_plays_it(simulator, tmp_path):
    module = tmp_path / "mine.cpp"
    module.write_bytes(SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert train("all", "--module", module, "--effort", 0.001).returncode == 0
    rebuilt = read_tables(module.read_text())
    for name in ("layouts", "styles", "gunner"):
        assert not np.array_equal(getattr(rebuilt, name), getattr(TABLES, name)), name
    counter = counter_module(simulator, module.read_text(), 300, print)
    assert len(counter) <= 40_000
    bots = [Bot(name, Kind.CPP, text.encode(), f"{name}.cpp")
            for name, text in (("mine", module.read_text()), ("counter", counter))]  # fmt: skip
    for seed in range(10):
        outcome = Battleship().play(tuple(bots), (seed, seed))
        assert outcome.reason == "sunk", outcome.faults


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
    done = train("gunner", "--module", tmp_path / "other.cpp")
    assert done.returncode == 2
    assert complaint in done.stderr
