import random
from itertools import product

import pytest

from kletka.game import Result
from kletka.games.reversi import Reversi


def position(diagram):
    """The first word is the mark of the player who moves."""
    game = Reversi(len(diagram.split()) - 1)
    return game, game.parse(diagram)


def test_black_starts_with_four_moves():
    game = Reversi()
    state = game.start(random.Random())
    assert game.board(state)[3:5] == ["...OX...", "...XO..."]
    assert (game.turn(state), game.moves(state)) == (0, ["d3", "c4", "f5", "e6"])


def test_every_closed_line_turns_but_not_one_that_ends_at_a_gap_a_wall_or_the_edge():
    game, state = position("""X
        X.#.O.
        .OOO..
        OO.OOX
        .OOO..
        X.O..O
        ..X..X""")
    turned = """
        X.#.O.
        .XOO..
        OOXXXX
        .XXO..
        X.X..O
        ..X..X"""
    assert game.board(game.after(state, "c3")) == turned.split()
    assert game.draw(game.after(state, "c3")).marked == [(2, 2)]


def test_a_player_passes_only_with_no_move_and_no_line_runs_into_the_next_row():
    game, state = position("""X
        ..XO
        ....
        ....
        ....""")
    assert (game.result(state), game.moves(state)) == (None, ["pass"])
    assert game.moves(game.after(state, "pass")) == ["b1"]


@pytest.mark.parametrize(
    ("top", "result"),
    [("XX.O", Result.FIRST_WINS), ("X.OO", Result.SECOND_WINS), ("X..O", Result.DRAW)],
)
@pytest.mark.parametrize("mark", "XO")
def test_when_neither_can_move_the_discs_are_counted(mark, top, result):
    game, state = position(f"{mark} {top} .... .... ....")
    assert game.result(state) is result


def test_walls_follow_the_seed_and_leave_the_centre_free():
    game = Reversi(6, walls=20)
    walled = """
        ######
        #....#
        #.OX.#
        #.XO.#
        #....#
        ######"""
    assert game.board(game.start(random.Random())) == walled.split()
    one, other, again = (Reversi(walls=5).start(random.Random(seed)) for seed in (1, 2, 1))
    assert one == again != other


@pytest.mark.parametrize(("size", "walls"), [(4, 0), (6, 6), (8, 0), (10, 20)])
def test_the_bits_agree_with_a_table_of_cells(size, walls):
    game, chance = Reversi(size, walls), random.Random(1)

    def turned(row, column, mark):
        found = []
        for down, right in product((-1, 0, 1), repeat=2):
            line, cell = [], (row + down, column + right)
            while cells.get(cell) == {"X": "O", "O": "X"}[mark]:
                line, cell = [*line, cell], (cell[0] + down, cell[1] + right)
            found += line if cells.get(cell) == mark else []
        return found

    def legal(mark):
        free = (cell for cell in cells if cells[cell] == ".")
        return {f"{chr(97 + c)}{r + 1}": (r, c) for r, c in free if turned(r, c, mark)}

    for _ in range(250 // size**2):
        state, mark = game.start(chance), "X"
        cells = {(r, c): game.board(state)[r][c] for r, c in product(range(size), repeat=2)}
        while legal("X") or legal("O"):
            assert (game.result(state), "XO"[game.turn(state)]) == (None, mark)
            moves = legal(mark)
            assert game.moves(state) == (list(moves) or ["pass"])
            state = game.after(state, move := chance.choice(game.moves(state)))
            if move != "pass":
                cells |= dict.fromkeys([moves[move], *turned(*moves[move], mark)], mark)
            assert "".join(game.board(state)) == "".join(cells.values())
            mark = "O" if mark == "X" else "X"
        x, o = map(list(cells.values()).count, "XO")
        assert game.result(state) is (Result.DRAW if x == o else Result(x < o))
