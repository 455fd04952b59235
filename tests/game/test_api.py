import random
from dataclasses import dataclass

import pytest

import kletka
from kletka.errors import InputError
from kletka.game import Game, Result
from tests.game.games import NIM
from tests.modules import ROWS


def test_functions_play_a_games_file():
    modulus = 4

    def clever(view, moves):
        print("thinking")
        return int(view) % modulus or 1

    cup = kletka.tournament(NIM, [clever, "builtin:random"], games=4, seed=1, stones=41, jobs=1)
    assert [(row.bot, row.points) for row in cup.standings] == [("clever", 4), ("random", 0)]
    game = cup.games[0]
    assert (game.first, game.winner, game.moves[0]) == ("clever", "clever", "1")
    assert game.output[0].startswith("thinking")
    assert "clever wins" in str(game)
    assert "<td>clever</td>" in cup._repr_html_()


def test_a_game_and_bots_may_be_defined_on_the_spot():
    @dataclass(frozen=True)
    class Race(Game):
        goal: int = 5

        def start(self, random):
            return 0, 0

        def turn(self, state):
            return state[1]

        def moves(self, state):
            return ["1", "2"]

        def after(self, state, move):
            return state[0] + int(move), 1 - state[1]

        def result(self, state):
            return Result(1 - state[1]) if state[0] >= self.goal else None

        def view(self, state, player):
            return str(state[0])

    bots = {"<b>": lambda view, moves: "2", "broken": lambda view, moves: 1 / 0}
    cup = kletka.tournament(Race(goal=2), bots, jobs=1)
    assert [(game.winner, game.reason) for game in cup.games] == [("<b>", "won"), ("<b>", "crash")]
    assert "&lt;b&gt;" in cup.standings._repr_html_()


def test_functions_play_the_games_with_interfaces_of_their_own():
    cells = list(range(100))

    def init():
        random.shuffle(cells)
        return ROWS

    def makemove(result, moves):
        return divmod(cells.pop(), 10)

    cup = kletka.tournament("battleship", {"mine": (init, makemove), "b": "builtin:random"}, jobs=1)
    assert [game.reason for game in cup.games] == ["sunk", "sunk"]
    first = {"first": lambda position, seconds: position.legal_moves()[0], "b": "builtin:random"}
    assert (
        kletka.tournament("gomoku", first, size=9, move_time=9, jobs=1).standings[0].forfeits == 0
    )


def test_a_bad_setting_is_refused():
    with pytest.raises(InputError, match="no setting rocks; there are time, memory, reuse, stones"):
        kletka.tournament(NIM, ["builtin:random", "builtin:perfect"], rocks=3)
