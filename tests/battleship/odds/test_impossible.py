import pickle
import random

import pytest

from kletka.battleship.odds import Board, ImpossibleBoardError, Odds
from kletka.games.battleship.rules import cell_name
from tests.battleship.odds.twin import all_fleets, diagram, late_board


def refusal(board):
    with pytest.raises(ImpossibleBoardError, match="no fleet agrees with this board: ") as caught:
        Odds(board)
    return caught.value


@pytest.mark.parametrize(
    ("rows", "reason", "cells"),
    [
        ("x .#", "the hits at a0 and b1 touch at a corner", "a0 b1"),
        ("## #", "a0, a1 and b0 are not a straight ship", "a0 a1 b0"),
        ("#####", "a0-a4 has 5 decks", "a0 a1 a2 a3 a4"),
        ("xx#", "a0-a2 is part wounded and part sunk", "a0 a1 a2"),
        ("xxxx", "it is sunk, not wounded", "a0 a1 a2 a3"),
        ("#.#.#.#.#", "5 one-deckers are sunk", "a0 a2 a4 a6 a8"),
        ("xo o", "wounded ship at a0 has no room", "a0"),
        ("xx.#", "wounded ship at a0-a1 has no room", "a0 a1"),
        ("xxx . ####", "no longer ship is afloat", "a0 a1 a2"),
        ("xxx . xxx", "can't complete all the wounded ones (a0-a2 and c0-c2)", "a0 a1 a2 c0 c1 c2"),
        ("xxx . xxx . xxx", "more than one mark is wrong", ""),
    ],
)
def test_the_ship_that_breaks_a_rule_is_named(rows, reason, cells):
    error = refusal(diagram(rows))
    assert reason in str(error)
    assert sorted(map(cell_name, error.cells)) == cells.split()


def test_a_ship_with_no_room_is_named():
    diagonals = "".join("o" if sum(divmod(cell, 10)) % 4 == 3 else "." for cell in range(100))
    assert "no room for a four-decker; erasing any one of 24" in str(refusal(Board(diagonals)))


def test_the_one_miss_that_stands_in_the_way_is_blamed():
    board = diagram("""
        ####o###oo
        oooooooooo
        ###o##o##o
        oooooooooo
        #o#o#ooooo
        oooooooooo
        oooooooooo
        ooooooooo#
        oooooooooo
        ooooooooo.
    """)
    error = refusal(board)
    assert "there is no room for a two-decker; j8 is to blame" in str(error)
    assert error.cells == (98,)


@pytest.mark.parametrize("seed", range(12))
def test_the_blamed_cells_are_those_without_which_a_fleet_can_be_listed(seed):
    rng, cells = random.Random(seed), list(late_board(seed, water_share=0.9)[1].cells)
    for cell in rng.sample(range(100), 100):
        if cells[cell] == ".":
            cells[cell] = "o"
            if not all_fleets(cells):
                break
    error = refusal(Board("".join(cells)))
    if "wounded ship at" in error.reason:
        assert {cells[cell] for cell in error.cells} == {"x"}
        return
    misses = [cell for cell in range(100) if cells[cell] == "o"]
    mending = [cell for cell in misses if all_fleets([*cells[:cell], ".", *cells[cell + 1 :]])]
    assert [cell for cell in error.cells if cell in misses] == mending != []


def test_the_error_crosses_between_processes():
    error = refusal(diagram("xxxx"))
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.cells) == (str(error), error.cells)
