"""What runs no program gives under Wine the answers that it gives on Linux."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.modules import FLEET, cpp_source, python_source
from tests.portable import system
from tests.web.play.client import Client

pytestmark = system.only_on_windows

POSITION = "g4g5f4h4f6f5h5e5d5e4e2f3g6i6"
NIM = Path(__file__).parents[2] / "examples/games/nim.py"
SEARCH = """
from kletka.games.gomoku.engine import levels, limits, player, weights
for rule in ("freestyle", "standard", "renju"):
    engine = player.Player(15, rule, weights.shipped(), levels.LEVELS[levels.STRONGEST])
    stones = {(7, 7): 0, (8, 8): 1, (9, 6): 0, (6, 8): 1}
    print(engine.choose(player.Question(stones, 0, limits.Limits(max_node=50_000), 0)))
"""
FILES = {
    "партия.txt": POSITION,
    "поле.txt": "..o.......\n" + "....x.....\n" + "..........\n" * 7 + ".......o..\n",
    "три.txt": "6\n3 3 1\n3 4 0\n3 5 0\n3 6 0\n4 4 1\n5 5 1\n0\n",
    "флот.txt": "\n".join(FLEET[i : i + 10] for i in range(0, 100, 10)),
}


@pytest.mark.parametrize(
    "command",
    [
        f"gomoku solve {POSITION} --plies 9 --json",
        "gomoku solve h8h9i8g8i9i7j10g7 --rule renju --plies 7",
        "gomoku convert партия.txt --to sgf",
        "gomoku forbidden h8a1i8a3g9a5g10a7",
        "gomoku three три.txt",
        "battleship odds поле.txt --json",
        "battleship check флот.txt",
        "battleship export champion",
        "starter gomoku",
    ],
)
def test_the_same_answer_in_russian(kletka, tmp_path, monkeypatch, command):
    monkeypatch.setenv("LANGUAGE", "ru")
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    there, here = (run(*command.split(), cwd=tmp_path) for run in (system.run, kletka))
    assert here.stdout
    assert (there.returncode, there.stdout) == (here.returncode, here.stdout), there.stderr


def test_a_search_on_two_threads_gives_a_proof_that_holds(kletka, tmp_path):
    words = "--time=300", "--first", "--threads=2", "--resume=поиск", "--proof=вывод.txt"
    done = system.run("gomoku", "solve", POSITION, *words, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["result"] == "win", done.stderr
    for run in (system.run, kletka):
        assert run("gomoku", "verify", "вывод.txt", cwd=tmp_path).returncode == 0


def test_the_engine_is_an_exe_that_moves_as_on_linux():
    lines = "START 15", "INFO timeout_turn 0", "INFO max_depth 5", "BOARD", "7,7,1", "8,8,2"
    lines += "7,8,1", "9,9,2", "7,9,1", "0,0,2", "7,10,1", "7,11,2", "DONE", "END", ""
    done = system.run(program="pbrain-kletka", stdin="\r\n".join(lines))
    answers = [line for line in done.stdout.splitlines() if not line.startswith("MESSAGE")]
    assert (done.returncode, answers) == (0, ["OK", "7,6"])


def test_the_engine_searches_the_same_tree_under_each_rule():
    here = subprocess.check_output([sys.executable, "-"], input=SEARCH, text=True)
    assert system.run("-", stdin=SEARCH, program="python").stdout == here


def test_a_tournament_is_reported_and_replayed(kletka, tmp_path):
    bots = "Вася=builtin:random", "Петя=builtin:random"
    kletka("tournament", "reversi", *bots, "--out=кубок", cwd=tmp_path)
    done = system.run("report", "кубок", "--out=отчёт.csv", cwd=tmp_path)
    assert "Вася" in (tmp_path / "отчёт.csv").read_text(), done.stderr
    for run, name in ((system.run, "там.html"), (kletka, "тут.html")):
        assert not run("report", "кубок", "--out", name, cwd=tmp_path).returncode
    there, here = ((tmp_path / name).stat().st_size for name in ("там.html", "тут.html"))
    assert there == pytest.approx(here, rel=0.01)  # zlib's releases compress differently
    assert "Петя" in system.run("replay", "кубок", "1", cwd=tmp_path).stdout


def test_a_cpp_source_is_told_how_to_get_a_compiler(tmp_path):
    (tmp_path / "бот.cpp").write_text("void makemove() {}")
    done = system.run("check", "бот.cpp", "--trust", cwd=tmp_path)
    assert done.returncode == 3
    assert "needs g++" in done.stderr
    assert "winget install" in done.stderr


def test_the_doctor_names_the_cures():
    done = system.run("doctor")
    assert done.returncode == 1
    for words in ("winget install", "works       kletka play", "wsl --install"):
        assert words in done.stdout


def test_a_game_that_never_returns_is_broken_off(tmp_path):
    endless = NIM.read_text().replace("return state[1]", "while True: pass")
    (tmp_path / "ним.py").write_text(endless)
    done = system.run("check", "ним.py", "--trust", cwd=tmp_path)
    assert "ним.py:24: in turn: TimeoutError: still running after 10 s" in done.stdout


def test_old_runs_are_deleted(tmp_path):
    (old := tmp_path / "old").mkdir()
    (old / "tournament.sqlite").touch()
    os.utime(old, (1, 1))
    code = "import pathlib, kletka.arena.scratch as runs; runs._prune(pathlib.Path())"
    assert not system.run("-c", code, program="python", cwd=tmp_path).stderr
    assert not old.exists()


@pytest.mark.parametrize("language", ["py", "cpp"])
def test_a_home_tester_says_what_it_says_on_linux(kletka, tmp_path, monkeypatch, language):
    monkeypatch.setenv("LANGUAGE", "ru")
    monkeypatch.setenv("PYTHONUTF8", "1")  # as in a console
    (desk := tmp_path / "Мои боты").mkdir()
    (desk / f"tester.{language}").write_text(kletka("home-tester", "battleship", language).stdout)
    if language == "py":
        (desk / "бот.py").write_text(python_source(move="n -= n == 20"))
        commands = (
            ["wine", f"{system.WINDOWS}/Scripts/python.exe", "-S", "tester.py"],
            [sys.executable, "-S", "tester.py"],
        )
    else:
        (desk / "бот.cpp").write_text(cpp_source(move="n -= n == 20;"))
        for compiler, name in (("x86_64-w64-mingw32-g++", "там.exe"), ("g++", "тут")):
            words = "-std=c++98", "-static", "бот.cpp", "tester.cpp", "-o", name
            subprocess.run([compiler, *words], cwd=desk, check=True)
        commands = ["wine", "там.exe"], ["./тут"]
    there, here = (
        subprocess.run(command, cwd=desk, input="", capture_output=True, text=True, timeout=900)
        for command in commands
    )
    assert "выстрел 21" in here.stdout
    assert (there.returncode, there.stdout) == (1, here.stdout), there.stderr


def test_the_site_serves_its_pages_the_engine_and_the_champion():
    with system.start("play", "--trust", "--no-browser", "--port=0") as process:
        try:
            client = Client(process.stdout.readline().strip())
            assert client.send("GET", "/static/play/one-file/main.js")[0].status == 200
            assert "<p>" in client.call("games/reversi/rules", settings={})["statement"]
            position = {"rule": "freestyle", "size": 15, "moves": "h8a1i8a3j8a5k8g8"}
            assert client.call("engine", **position, level=3, milliseconds=500)["move"] == "l8"
            search = client.call("analyse", **position, lines=2, milliseconds=500)
            while not (found := client.call("analyse/watch", **search)["result"]):
                pass
            assert found["lines"][0]["line"] == ["l8"]
            game = client.call("start", field=FLEET, opponent="builtin:champion", isFirst=False)
            while not (state := client.call("duel", **game))["isYourTurn"]:
                assert state["end"] is None
            assert state["shots"][-1]["answer"] == "p"
        finally:
            process.kill()
