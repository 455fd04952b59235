import random

import pytest

from kletka.games.gomoku.solver.depth_first import board_of
from kletka.gomoku import Cell, Colour, Foul, Position
from tests.gomoku.positions import RULES, drawn, scattered


@pytest.mark.parametrize(
    ("rows", "foul"),
    [
        pytest.param(
            ". X X * . ./. . . X . ./. . . X . ./. . . . . .", Foul.DOUBLE_THREE, id="3x3"
        ),
        pytest.param("O X X * . ./. . . X . ./. . . X . ./. . . . . .", None, id="a closed three"),
        pytest.param("O . X X * . O/. . . . X/. . . . X", None, id="no room for a straight four"),
        pytest.param("X . . X X * . . X/. . . . . X/. . . . . X", None, id="only overlines ahead"),
        pytest.param("X X X * ./. . . X ./. . . X .", None, id="4x3"),
        pytest.param("X X X * ./. . . X ./. . . X ./. . . X .", Foul.DOUBLE_FOUR, id="4x4"),
        pytest.param("X . X * X . X", Foul.DOUBLE_FOUR, id="4x4 on one line"),
        pytest.param("X X . * X . X X", Foul.DOUBLE_FOUR, id="4x4 on one line, in pairs"),
        pytest.param("X X X . * . X X X", Foul.DOUBLE_FOUR, id="4x4 on one line, in threes"),
        pytest.param("X X X * X X", Foul.OVERLINE, id="overline"),
        pytest.param(
            "X X X * X X/. . . X/. . . X/. . . X/. . . X", None, id="five outranks a foul"
        ),
    ],
)
def test_fouls_follow_the_rif_definitions(rows, foul):
    position, star = drawn(rows, rule="renju")
    assert position.foul_at(star) is foul
    board = board_of(position)
    assert board.is_forbidden(0, board.cell(*star)) == (foul is not None)


def test_a_three_is_false_if_its_straight_four_is_forbidden():
    rows = """
        . . . . . . X
        . . . . . . X
        . . . . . . X
        O . X X * . . .
        . . . . X . .
        . . . . X . .
    """
    position, star = drawn(rows, rule="renju")
    assert position.foul_at(star) is Foul.DOUBLE_THREE
    rows = """
        . . . . . X
        . . . . . X
        . . . . . X
        O . X X * . . .
        . . . . X . .
        . . . . X . .
    """
    position, star = drawn(rows, rule="renju")
    assert position.foul_at(star) is None


@pytest.mark.parametrize(
    ("rule", "row", "winner"),
    [
        ("freestyle", "X X X * X X", Colour.BLACK),
        ("standard", "X X X * X X", None),
        ("standard", "O O O * O O", None),
        ("standard", "O O * O O", Colour.WHITE),
        ("renju", "X X X * X X", Colour.WHITE),
        ("renju", "O O O * O O", Colour.WHITE),
        ("renju", "X X * X X", Colour.BLACK),
    ],
)
def test_what_a_long_row_does_depends_on_the_rule(rule, row, winner):
    position, star = drawn(row, rule=rule, turn="black" if "X" in row else "white")
    position.push(star)
    assert position.winner() is winner


def test_a_row_does_not_wrap_around_the_widest_board():
    assert Position("t1a9u1c9v1e9a2g9b2", size=22).winner() is None


def test_the_board_finds_the_same_fouls_as_the_rules():
    rng = random.Random(1)
    fouls = false_threes = 0
    for _ in range(150):
        position = scattered(rng, "renju", rng.choice((7, 9, 11)), black=0.33, white=0.06)
        board = board_of(position)
        for cell in filter(lambda cell: position.stone_at(cell) is None, cells(position.size)):
            forbidden = position.foul_at(cell) is not None
            assert board.is_forbidden(0, board.cell(*cell)) == forbidden, (position, cell)
            threes = sum(board.shape(0, d, board.cell(*cell)) in (8, 9) for d in range(4))
            fouls += forbidden
            false_threes += threes > 1 and not forbidden
    assert fouls > 500
    assert false_threes > 20


def cells(size):
    return [Cell(x, y) for x in range(size) for y in range(size)]


def most_stones_in_a_possible_five(position, colour, cell, dx, dy):
    exact = position.rule == "standard" or (position.rule, colour) == ("renju", 0)
    stones = {move: ply % 2 for ply, move in enumerate(position.moves) if move} | {cell: colour}
    most = 0
    for start in range(-5, 0):
        seven = [(cell.x + i * dx, cell.y + i * dy) for i in range(start, start + 7)]
        marks = [stones.get(place) for place in seven]
        fits = all(min(place) >= 0 and max(place) < position.size for place in seven[1:6])
        if fits and 1 - colour not in marks[1:6] and not (exact and colour in marks[::6]):
            most = max(most, marks[1:6].count(colour))
    return most


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 12, 22])
def test_shapes_stay_right_as_stones_come_and_go(rule, size):
    stones_of_shape = [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5]
    rng = random.Random(size)
    position = scattered(rng, rule, size, black=0.3, white=0.2)
    board = board_of(position)
    key = board.key
    empty = [cell for cell in cells(size) if position.stone_at(cell) is None]
    for cell in empty:
        board.place(rng.randrange(2), board.cell(*cell))
    for cell in rng.sample(empty, len(empty)):
        board.remove(board.cell(*cell))
    assert board.key == key
    for cell in empty:
        for colour in (0, 1):
            for direction, step in enumerate([(1, 0), (0, 1), (1, 1), (-1, 1)]):
                shape = board.shape(colour, direction, board.cell(*cell))
                expected = most_stones_in_a_possible_five(position, colour, cell, *step)
                assert stones_of_shape[shape] == expected, (position, cell)
