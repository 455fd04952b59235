"""Games as different teachers write and save them."""

import pytest

from kletka.game.loading import find_game
from kletka.game.one_file.source import is_game_file
from kletka.game.one_file.transcript import Transcript
from tests.game.games import NIM, nim
from tests.game.test_one_file import bot, play
from tests.modules import detail_of

SEARCHER = bot("return game.moves((int(view), 0))[0]", "view, moves, game")


@pytest.mark.parametrize(
    ("name", "top", "encoding"),
    [
        ("2048.py", "", "utf-8-sig"),
        ("random.py", "", "utf-16"),
        ("Моя игра.py", "", "cp1251"),
        ("battleship.py", "#!/usr/bin/python\n# -*- coding: cp1251 -*-\n", "cp1251"),
    ],
)
def test_bots_get_the_same_rules_however_the_file_is_named_and_saved(tmp_path, name, top, encoding):
    text = NIM.read_text().replace("[str(count)", "[f'взять камней: {count}'")
    text = top + text.replace("int(move)", "int(move[-1])")
    (tmp_path / name).write_text(text, encoding, newline="\r\n")
    outcome = play(tmp_path / name, SEARCHER)
    assert detail_of(outcome) == ""
    assert "взять камней: 1".encode() in outcome.transcript


@pytest.mark.parametrize(
    ("text", "is_game"),
    [
        ("from kletka.game import *\nclass Ним (Rounds,\n Game):", True),
        ("import kletka.game\nclass Nim(kletka.game.Game):", True),
        ("from kletka.games.reversi import Reversi\nclass Anti(Reversi):", True),
        ("from kletka.game import Game\nclass Copy(Game): ...\nmakemove = Copy().best", False),
        ("from kletka.game import Result\nclass Node(tuple): ...\ndef make_move(): ...", False),
    ],
)
def test_a_game_is_told_from_a_bot(text, is_game):
    assert is_game_file(text.encode()) is is_game


def test_only_plain_public_fields_are_settings_but_the_statement_may_name_any(tmp_path):
    fields = "bot_level: float = 1; cap: float = 1e999; _own: int = 1; takes: tuple = (1, 2)"
    path = nim(tmp_path, '"""\n\n    stones', f'{{takes}}"""\n\n    {fields}; stones')
    game = find_game(str(path))
    assert repr(game.values) == "(('bot_level', 1.0), ('stones', 21))"
    assert game.builtins() == ["random", "perfect"]
    assert "(1, 2)" in game.statement("en")


def test_a_subclass_inherits_a_statement_but_no_translation_of_one_that_it_replaces(tmp_path):
    base = nim(tmp_path, "= 21", "= 21\n    translations = {'ru': '# Ним'}").read_text()
    for body, titles in (("pass", ["Nim", "Ним"]), ("'# Long'", ["Long", "Long"])):
        (tmp_path / "long.py").write_text(f"{base}\n@dataclass(frozen=True)\nclass L(Nim): {body}")
        viewer = find_game(str(tmp_path / "long.py")).viewer()
        assert [viewer.title("en"), viewer.title("ru")] == titles


def test_a_static_method_will_do(tmp_path):
    path = nim(tmp_path, "def turn(self, state)", "@staticmethod\n    def turn(state)")
    assert not play(path, SEARCHER).forfeit


def test_dice_that_are_copied_with_the_state_roll_the_same_in_a_replay(tmp_path):
    path = nim(tmp_path, "return self.stones, 0", "return self.stones, 0, random")
    copying = "r = __import__('copy').deepcopy(state[2]); return state[0] - r.randint(1, 3), 0, r"
    text = path.read_text().replace("return state[0] - int(move), 1 - state[1]", copying)
    path.write_text(
        text.replace("left, player =", "left, player, _ =").replace("if left", "if left > 0")
    )
    outcome = play(path, bot("print(view); return moves[0]"))
    frames = find_game(str(path)).viewer().frames([outcome.transcript])[0][:-1]
    assert [b"%d" % grid.rows[0].count("o") for (grid,) in frames] == outcome.output[0].split()


def test_moves_may_be_a_set_of_an_enums_members(tmp_path):
    top = "import enum\nTake = enum.Enum('Take', {c: c for c in 'abcdef'}, type=str)\n@dataclass"
    text = NIM.read_text().replace("@dataclass", top).replace("int(move)", "len(move.name)")
    (path := tmp_path / "takes.py").write_text(
        text.replace("[str(count) for", "set(Take) or [0 for")
    )
    outcome = play(path, bot("print(*moves); return moves[0].upper()"), stones=4)
    assert outcome.output[0].startswith(b"a b c d e f\n")
    assert Transcript.unpack(outcome.transcript).moves[0] == "a"
    assert (
        len(
            find_game(str(path))
            .with_settings({"stones": 4})
            .viewer()
            .frames([outcome.transcript])[0]
        )
        == 5
    )


def test_a_bot_can_use_rules_that_import_numpy_and_is_still_confined(tmp_path):
    path = nim(tmp_path, "from dataclasses", "import numpy\nfrom dataclasses")
    assert detail_of(play(path, SEARCHER)) == ""
    assert play(path, bot(f"open({str(path)!r})")).reason == "violation"


@pytest.mark.parametrize(
    ("top", "parameters"),
    [
        ("", "view, moves, *, game"),
        (
            "import functools\n@(lambda f: functools.wraps(f)(lambda *a, **k: f(*a, **k)))",
            "v, m, game",
        ),
    ],
)
def test_a_bot_gets_the_rules_however_it_asks_for_them(top, parameters):
    assert detail_of(play(NIM, bot("return game.stones // 21", parameters, top))) == ""


@pytest.mark.parametrize(("view", "is_shown"), [("turn 1\\n7 7", True), ("77 tries left", False)])
def test_a_player_sees_the_spectators_board_only_if_it_is_whole_lines_of_the_view(
    tmp_path, view, is_shown
):
    path = nim(tmp_path, "return str(state[0])", f"return '{view}'")
    path.write_text(path.read_text() + "\n    def draw(self, state): return Grid(['77'])")
    (grid,) = find_game(str(path)).match(seed=0).grids(player=1)
    assert (grid.rows == ["77"]) is is_shown
