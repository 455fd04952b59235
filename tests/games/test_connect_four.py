import random
from itertools import product

import pytest

from kletka.game import Result
from kletka.games.connect_four import ConnectFour


def position(diagram, **settings):
    """The first word is the mark of the player who moves."""
    _, *rows = diagram.split()
    game = ConnectFour(len(rows[0]), len(rows), **settings)
    return game, game.parse(diagram)


def test_a_disc_falls_to_the_lowest_free_cell_and_a_full_column_is_no_move():
    game, state = position("""O
        X...
        O...
        XX.O""")
    assert game.moves(state) == ["2", "3", "4"]
    assert game.view(game.after(state, "2"), 0) == "X\nX...\nOO..\nXX.O"


@pytest.mark.parametrize(
    ("diagram", "move"),
    [
        ("""X
         .....
         .....
         OO.O.
         XX.X.""", "3"),
        ("""X
         .....
         ...OX
         ...OX
         ...OX""", "5"),
        ("""X
         .....
         ..XO.
         .XOX.
         XOOO.""", "4"),
        ("""X
         .....
         .OX..
         .XOX.
         .OOOX""", "2"),
    ],
)  # fmt: skip
def test_four_in_a_line_win_and_are_marked(diagram, move):
    game, state = position(diagram)
    assert game.result(state) is None
    assert game.result(game.after(state, move)) is Result.FIRST_WINS
    assert len(game.draw(game.after(state, move)).marked) == 4


def test_a_line_does_not_run_from_one_column_into_the_next():
    game, state = position("""O
        X...
        X...
        OX..
        OXO.""")
    assert game.result(state) is None


def test_a_full_board_is_a_draw_unless_its_last_disc_wins():
    game, state = position("""O
        XOX.
        XOXO
        OXOX""")
    assert game.result(game.after(state, "4")) is Result.DRAW
    game, state = position("""O
        OOO.
        XXOX
        XOXX""")
    assert game.result(game.after(state, "4")) is Result.SECOND_WINS


@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
def test_every_opponent_wins_at_once_or_else_blocks(name):
    bot = getattr(ConnectFour(5, 4), f"bot_{name}")
    assert bot("X ..... O...X O...X O...X", list("12345")) == "5"
    assert bot("O ..... ....X O...X O...X", list("12345")) == "5"


@pytest.mark.parametrize("size", [(7, 6, 4), (3, 3, 3), (9, 3, 5), (3, 8, 4), (16, 16, 6)])
def test_the_bits_agree_with_a_table_of_cells(size):
    game, chance, (columns, rows, line) = ConnectFour(*size), random.Random(1), size
    for _ in range(2000 // (columns * rows)):
        state, cells, won = game.start(chance), {}, set()
        while not won and len(cells) < columns * rows:
            assert game.result(state) is None
            assert game.moves(state) == [str(c + 1) for c in range(columns) if (0, c) not in cells]
            move, mark = chance.choice(game.moves(state)), "XO"[len(cells) % 2]
            column = int(move) - 1
            row = max(r for r in range(rows) if (r, column) not in cells)
            state, cells[row, column] = game.after(state, move), mark
            for (down, right), back in product([(0, 1), (1, 0), (1, 1), (1, -1)], range(line)):
                run = [(row + k * down, column + k * right) for k in range(-back, line - back)]
                if all(cells.get(cell) == mark for cell in run):
                    won.update(run)
            assert set(game.draw(state).marked) == (won or {(row, column)})
        board = ["".join(cells.get((r, c), ".") for c in range(columns)) for r in range(rows)]
        assert game.board(state) == board
        assert game.result(state) is (Result("XO".index(mark)) if won else Result.DRAW)
