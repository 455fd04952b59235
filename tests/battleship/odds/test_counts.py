import doctest
import random
from collections import Counter
from pathlib import Path

import pytest

from kletka.battleship.odds import Board, ImpossibleBoardError, Odds
from kletka.games.battleship.rules import Fleet, fleet_flaw
from tests.battleship.odds.twin import agrees, all_fleets, diagram, late_board

FINISHED = diagram("""
    ####.###..
    ..........
    ###.##.##.
    ..........
    ##.#.#.#.#
""")


@pytest.fixture(scope="module")
def empty():
    return Odds()


def test_the_empty_board_has_the_known_number_of_fleets_of_twenty_decks(empty):
    assert empty.fleets == 1_855_545_978_831_780
    assert sum(empty.decks) == 20 * empty.fleets


@pytest.mark.parametrize("seed", range(60))
def test_counts_and_ranks_are_those_of_listing_every_fleet(seed):
    field, board = late_board(seed)
    odds, fleets = Odds(board), all_fleets(board.cells)
    assert field in fleets
    assert sorted(odds.fleet(rank) for rank in range(odds.fleets)) == sorted(fleets)
    assert odds.decks == tuple(sum(f[cell] == "#" for f in fleets) for cell in range(100))


@pytest.mark.parametrize("seed", range(150))
def test_a_board_with_a_slip_is_impossible_just_when_no_fleet_can_be_listed(seed):
    rng, cells = random.Random(-seed), list(late_board(seed)[1].cells)
    cells[rng.randrange(100)] = rng.choice("ox#")
    try:
        fleets = Odds(Board("".join(cells))).fleets
    except ImpossibleBoardError:
        fleets = 0
    assert fleets == len(all_fleets(cells))


@pytest.mark.parametrize("cell", [0, 9, 45, 99])
def test_the_three_answers_share_out_the_fleets_of_an_open_board(empty, cell):
    miss, wounded, killed = (Odds(Board().after(cell, answer)) for answer in "pwk")
    assert wounded.fleets + killed.fleets == empty.decks[cell]
    parts = zip(miss.decks, wounded.decks, killed.decks, strict=True)
    assert tuple(map(sum, parts)) == empty.decks


def test_turning_an_open_board_turns_its_odds():
    def turned(cells):
        return [cells[90 - cell % 10 * 10 + cell // 10] for cell in range(100)]

    board = diagram("..o ....x . .#....o . . ..xx . .........o")
    assert list(Odds(Board("".join(turned(board.cells)))).decks) == turned(Odds(board).decks)


def test_a_wounded_ship_has_a_deck_that_was_not_hit():
    odds = Odds(diagram("xo"))
    assert (odds.decks[10], odds.shot) == (odds.fleets, 10)


def test_the_water_around_a_sunk_ship_may_be_marked_or_not():
    assert Odds(diagram("##")).decks == Odds(diagram("##o ooo")).decks


def test_a_finished_board_has_one_fleet_and_no_shot():
    odds = Odds(FINISHED)
    assert (odds.fleets, odds.shot, odds.fleet(0)) == (1, None, FINISHED.cells)


def test_the_advised_shots_are_the_likeliest_unknown_cells_and_sink_the_fleet(empty):
    field = empty.draw(random.Random(1))
    odds, fleet = empty, Fleet(field)
    while not fleet.is_sunk():
        unknown = [cell for cell in range(100) if odds.board.cells[cell] == "."]
        assert odds.shot == max(unknown, key=odds.decks.__getitem__)
        odds = Odds(odds.board.after(odds.shot, fleet.fire(odds.shot)))
    assert (odds.shot, odds.fleet(0)) == (None, field)


def test_drawn_fleets_are_legal_and_have_decks_as_often_as_the_counts_say():
    odds, rng, draws = Odds(diagram("..o . ....x . #")), random.Random(0), 4000
    fields = [odds.draw(rng) for _ in range(draws)]
    assert all(fleet_flaw(field) is None and agrees(field, odds.board.cells) for field in fields)
    seen = Counter(cell for field in fields for cell in range(100) if field[cell] == "#")
    for cell, count in enumerate(odds.decks):
        chance = count / odds.fleets
        assert abs(seen[cell] - draws * chance) <= 4.5 * (draws * chance * (1 - chance)) ** 0.5


def test_ranks_end_where_the_fleets_do(empty):
    assert fleet_flaw(empty.fleet(0)) is fleet_flaw(empty.fleet(empty.fleets - 1)) is None
    for rank in (-1, empty.fleets):
        with pytest.raises(IndexError):
            empty.fleet(rank)


def test_the_manuals_example_runs():
    manual = Path(__file__).parents[3] / "docs/reference/odds.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted
