"""The home tester of Python bots plays the referee's games, with nothing but Python."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from kletka.arena.schedule import fixtures
from kletka.arena.workers import play_batch
from kletka.game.bots import Bot, Kind
from kletka.game.loading import bundled_games, find_game
from kletka.tester.bots import failure
from kletka.tester.home.export import python_tester
from kletka.translation import in_language
from tests.modules import FLEET, python_source

NIM = Path(__file__).parents[2] / "examples/games/nim.py"
# By its seed, each plays well or makes one of these mistakes. It needs fresh globals too.
WILD = """
import random
calls, when = [], random.randrange(1, {span})
def answer(right, *wrong):
    calls.append(1)
    if len(calls) != when:
        return right
    mistake = random.randrange(len(wrong) + 2)
    return wrong[mistake] if mistake < len(wrong) else {{}}[1 // (mistake - len(wrong))]
"""
BOTS = {
    "battleship": WILD.format(span=110) + f"""
cells = random.sample(range(100), 100)
def init():
    field = list({FLEET!r})
    if when % 5 == 0:
        field[when % 100] = random.choice("#.ox")
    return [field[row:row + 10] for row in range(0, 100, 10)]
def makemove(result, moves):
    return answer(divmod(cells[len(calls)], 10), divmod(cells[0], 10), (3, 10), "e4", None)
""",
    "gomoku": WILD.format(span=20) + """
from kletka.gomoku import Position
def makemove(position, seconds):
    move = random.choice(Position.parse(position.sgf()).legal_moves())
    return answer(move, "a1", (-1, 2), position.moves[:1] and position.moves[0], "?")
""",
    "one file": WILD.format(span=14) + """
def makemove(view, moves, game):
    return answer(random.choice(game.moves(game.parse(view))), "99", None, "a\\nb")
""",
}  # fmt: skip


def run(folder, *words, stdin=""):
    """Without installed packages, so without kletka."""
    command = [sys.executable, "-S", "-E", "-B", "tester.py", *map(str, words)]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True)


def desk(folder, game, source, **settings):
    game = find_game(str(game)).with_settings(settings)
    (folder / "tester.py").write_bytes(python_tester(game))
    (folder / "mine.py").write_text(source)
    return game


@pytest.mark.parametrize(
    ("name", "settings", "opponents"),
    [
        ("battleship", {}, ["random", "finisher", "surveyor"]),
        ("gomoku", {"rule": "renju", "size": 7, "swap2": True}, ["random"]),
        ("connect-four", {"columns": 5}, ["random", "easy", "medium"]),
    ],
)
def test_each_game_is_the_one_that_the_referee_plays(tmp_path, name, settings, opponents):
    source = BOTS.get(name, BOTS["one file"])
    game = desk(tmp_path, name, source, **settings)
    bot, random, reasons = Bot("mine", Kind.PYTHON, source.encode(), "mine.py"), Random(name), set()
    for index, opponent in enumerate(opponents * (6 // len(opponents))):
        partner = replace(game.builtin(opponent), name=f"builtin:{opponent}")
        seed, fixture = random.getrandbits(40), random.choice(list(fixtures([bot, partner], 2)))
        number = 2 * (index % len(opponents)) + fixture.number
        (record,) = play_batch(game, seed, [replace(fixture, number=number)])
        done = run(tmp_path, "--seed", seed, "--games", 2, "--game", number)
        assert "\n".join(game.viewer().draw(record)) in done.stdout, done.stderr
        assert done.returncode == record.outcome.forfeit
        assert (str(failure(record)) in done.stdout) == record.outcome.forfeit
        reasons.add(record.outcome.reason)
    assert len(reasons) >= 2


@pytest.mark.parametrize("name", bundled_games())
def test_the_starter_passes(tmp_path, name):
    desk(tmp_path, name, find_game(str(name)).starters()["starter.py"].decode())
    done = run(tmp_path, "--games", 1)
    assert (done.returncode, done.stderr) == (0, "")
    assert "PASSED. mine played" in done.stdout


def test_the_bots_other_files_start_afresh_in_each_game(tmp_path):
    source = "import notes\nnotes.games += 1\nassert notes.games == 1\n"
    desk(tmp_path, NIM, source + "def makemove(view, moves): return moves[0]")
    (tmp_path / "notes.py").write_text("games = 0")
    assert "played 10 games" in run(tmp_path).stdout


def test_a_breakpoint_stops_in_the_bot_and_its_wait_is_free(tmp_path):
    desk(tmp_path, "battleship", python_source(init="secret = 41; breakpoint()"), time=0.5)
    commands = "p secret + 1\nimport time; time.sleep(0.7)\ncontinue\n"
    done = run(tmp_path, "--game", 1, stdin=commands)
    assert done.returncode == 0
    assert "(Pdb) 42" in done.stdout


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        (NIM, {"time": 0.1}, "used more than its 0.1 s"),
        ("gomoku", {"move_time": 0.1, "tolerance": 0}, "ran out of its time for the move"),
    ],
    ids=["cpu", "wall"],
)
def test_an_endless_loop_is_stopped_and_shown(tmp_path, name, settings, words):
    desk(tmp_path, name, "def makemove(a, b):\n    while True: pass", **settings)
    done = run(tmp_path)
    assert done.returncode == 1
    assert words in done.stdout
    assert "line 2, in makemove" in done.stdout


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        (b"\xef\xbb\xbfdef makemove(view, moves):\r\n    return moves[0]\r\n", 0, "PASSED"),
        ("def makemove(view, moves): return moves[0] # я".encode("utf-16"), 0, "PASSED"),
        ("def makemove(view, moves): return 'я'".encode("cp1251"), 1, "save the file as UTF-8"),
        (b"def makemove(view, moves)", 1, "mine.py:1: expected ':'"),
        (b"def move(): pass", 1, "defines no function makemove"),
        (b"def makemove(view, moves): exit()", 1, "(crash)"),
        (b"#" * 50_000, 1, "larger than the limit of 40 KB"),
    ],
    ids=["BOM", "UTF-16", "cp1251", "syntax", "no function", "exit", "size"],
)
def test_a_file_is_read_as_in_the_contest(tmp_path, source, status, words):
    desk(tmp_path, NIM, "")
    (tmp_path / "mine.py").write_bytes(source)
    done = run(tmp_path, "mine.py", "--games", 1)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout + done.stderr


def test_it_asks_which_bot_and_speaks_the_language_that_it_was_made_in(tmp_path):
    with in_language("ru"):
        desk(tmp_path, "battleship", python_source(move="return 10, 0"))
    assert "за пределами поля" in run(tmp_path).stdout
    (tmp_path / "other.py").write_text(python_source())
    done = run(tmp_path)
    assert (done.returncode, "python tester.py mine.py" in done.stderr) == (2, True)


def test_the_command_keeps_the_settings_and_leaves_out_an_authors_bots(kletka, tmp_path):
    secret = "\n    def bot_secret(self, view, moves):\n        return min(moves)\n"
    (tmp_path / "nim.py").write_text(NIM.read_text() + secret)
    tester = kletka("home-tester", "nim.py", "--stones", 77, cwd=tmp_path).stdout
    assert '"stones": 77' in tester
    assert "secret" not in tester.replace("a secret 7", "")
    done = kletka("home-tester", "gomoku", "cpp")
    assert (done.returncode, "only for py" in done.stderr) == (2, True)
