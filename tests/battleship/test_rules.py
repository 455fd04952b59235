import random
from functools import cache
from itertools import combinations, product

import pytest

from kletka.games.battleship.rules import FLEET, Fleet, cell_name, fleet_flaw
from tests import modules


def field(diagram):
    return "".join(diagram.split())


def changed(**marks):
    cells = list(modules.FLEET)
    for name, mark in marks.items():
        cells[next(cell for cell in range(100) if cell_name(cell) == name)] = mark
    return "".join(cells)


def test_ships_may_touch_the_border_and_a_row_does_not_wrap():
    diagram = """
        ......####
        ##........
        .........#
        #........#
        #........#
        #.........
        ....#.#...
        ..........
        #........#
        #...##....
    """
    assert "too few one-deckers: 3 instead of 4" in str(fleet_flaw(field(diagram)).message)
    assert fleet_flaw(field(diagram.replace("....#.#...", "..#.#.#..."))) is None


@pytest.mark.parametrize(
    ("marks", "message", "cells"),
    [
        ({"g2": ".", "f2": "#"}, "e1 touches f2 at a corner", "e1 f2"),
        ({"g2": ".", "f1": "#"}, "e0, e1, f1 are not a straight ship", "e0 e1 f1"),
        ({"a4": "#"}, "a0-a7: 8 decks in a row", "a0 a1 a2 a3 a4 a5 a6 a7"),
        ({"j9": "#"}, "too many one-deckers: 5 instead of 4", "f6 g2 h8 i4 j9"),
        ({"a5": ".", "a6": ".", "a7": "."}, "too few three-deckers: 1 instead of 2 (c0-c2)", ""),
        ({"j9": "\0"}, r"j9 holds '\x00'", "j9"),
    ],
)
def test_an_illegal_fleet_gets_its_reason_and_cells(marks, message, cells):
    flaw = fleet_flaw(changed(**marks))
    assert message in str(flaw.message)
    assert not Fleet(changed(**marks)).is_legal()
    assert " ".join(map(cell_name, flaw.cells)) == cells


@cache
def strip_at(r, c, length, down):
    strip = frozenset((r + i * down, c + i * (1 - down)) for i in range(length))
    return strip, {(y + dy, x + dx) for y, x in strip for dy in (-1, 0, 1) for dx in (-1, 0, 1)}


def slow_is_legal(cells):
    """Finds every strip of decks with only water around it, and wants them to be all the decks."""
    decks = {divmod(cell, 10) for cell in range(100) if cells[cell] == "#"}
    strips = set()
    for (r, c), length, down in product(decks, range(1, 5), (0, 1)):
        strip, around = strip_at(r, c, length, down)
        if around & decks == strip:
            strips.add(strip)
    assert all(a.isdisjoint(b) for a, b in combinations(strips, 2))
    return sorted(map(len, strips)) == sorted(FLEET) and len(decks) == sum(FLEET)


def test_the_check_agrees_with_a_slow_one_on_fleets_with_decks_moved():
    rng, verdicts, cells = random.Random(1), [], modules.FLEET
    for _ in range(3000):
        trial = list(cells)
        for _ in range(rng.choice([1, 1, 2])):
            trial[rng.choice([i for i in range(100) if trial[i] == "#"])] = "."
            trial[rng.randrange(100)] = "#"
        verdicts.append(slow_is_legal(trial))
        assert (fleet_flaw("".join(trial)) is None) == verdicts[-1], trial
        assert Fleet("".join(trial)).is_legal() == verdicts[-1], trial
        if verdicts[-1]:
            cells = trial
    assert 50 < sum(verdicts) < 2950


def test_a_ship_is_killed_by_its_last_deck_in_any_order():
    fleet = Fleet(modules.FLEET)
    assert [fleet.fire(cell) for cell in (2, 4, 0, 56, 3, 1)] == list("wpwkwk")
    assert not fleet.is_sunk()
