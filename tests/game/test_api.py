import random
import subprocess
import sys
import threading
from dataclasses import dataclass

import pytest

import kletka
from kletka.errors import InputError
from kletka.game import Game, Result
from tests.game.games import NIM, nim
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
    with pytest.raises(InputError, match=r"no setting rocks; there are time, .*, stones$"):
        kletka.tournament(NIM, ["builtin:random", "builtin:perfect"], rocks=3)


def first(view, moves):
    return moves[0]


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        ([5, first], {}, "5 is not a bot"),
        ([first, first], {}, "with a dict: first, first"),
        ("builtin:random", {}, "two bots or more"),
        ({1: first, "a/b": "builtin:random"}, {"seed": "x"}, "seed='x' is not a whole number"),
        ([lambda v, m, lock=threading.Lock(): 1, first], {}, "can't be sent"),  # noqa: B008
    ],
)
def test_what_is_no_bot_is_refused_and_not_played(bots, options, message):
    with pytest.raises(InputError, match=message):
        kletka.tournament(NIM, bots, **options)


def test_a_program_cannot_import_its_opponent(tmp_path):
    (tmp_path / "rival.py").write_text("def makemove(view, moves): return moves[0]")
    (tmp_path / "copier.py").write_text("import rival\nwhile True: print(1, flush=True)")
    bots = {1: f"cmd:python3 {tmp_path / 'copier.py'}", "a/b": tmp_path / "rival.py"}
    cup = kletka.tournament(NIM, bots, jobs=1)
    assert [(row.bot, row.forfeits) for row in cup.standings] == [("a/b", 0), ("1", 2)]


def test_an_imported_game_is_never_swapped_for_another(tmp_path, monkeypatch):
    path = nim(tmp_path, "= 21", "= 21\n    takes: tuple = (1, 2)")
    (tmp_path / "two_nims.py").write_text(f"{path.read_text()}\nclass Long(Nim): pass")
    monkeypatch.syspath_prepend(tmp_path)
    module = __import__("two_nims")
    with pytest.raises(InputError, match="is the game Long; give Nim its own file"):
        kletka.tournament(module.Nim(), [first, "builtin:random"])
    with pytest.raises(InputError, match="takes keeps its default"):
        kletka.tournament(module.Long(takes=(1,)), [first, "builtin:random"])


SESSION = """
import kletka

def size(move): return int(move)
def one(view, moves, game): return game.moves((int(view), 0))[0]

print(len(kletka.tournament(Nim(4), [one, "builtin:perfect"], out="cup", jobs=1).games))
def size(move): return 1 / 0
try:
    kletka.tournament(Nim(), [one, "builtin:random"], jobs=1)
except kletka.errors.InputError as error:
    print(error)
"""


def test_a_sessions_game_resumes_follows_later_changes_and_has_its_mistake_named(tmp_path):
    script = nim(tmp_path, "int(move)", "size(move)").rename(tmp_path / "session.py")
    script.write_text(script.read_text() + SESSION)
    for _ in "ab":
        shown = subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True)
        assert shown.startswith("2\n")
        assert "30: in after: ZeroDivisionError" in shown
