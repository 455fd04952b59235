"""The portable back end plays Linux's games, keeps the limits, and leaves nothing running."""

import json
import secrets
import shutil
import signal
from functools import partial
from pathlib import Path

import pytest

from tests.modules import cpp_source, python_source
from tests.portable import system
from tests.processes import wait_until

EXAMPLES = Path(__file__).parents[2] / "examples"
COMPARED = "first", "second", "winner", "reason", "detail", "faults", "moves"
SEEDED = """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static int early = (puts("hello"), rand()), order[100];
int main() { return 1; }
"""
SHUFFLE = """srand(time(0) + early);
for (int i = 0; i < 100; i++) { int j = rand() % (i + 1); order[i] = order[j], order[j] = i; }"""


@pytest.fixture
def desk(tmp_path):
    (folder := tmp_path / "Мои боты").mkdir()
    return folder


def games_of(kletka, folder):
    games = map(json.loads, kletka("games", folder).stdout.splitlines())
    return [{name: game[name] for name in COMPARED} for game in games]


def played(kletka, desk, *words, **options):
    done = system.run("tournament", *words, "--trust", "--out", "кубок", cwd=desk, **options)
    assert done.returncode == 0, done.stderr
    return games_of(kletka, desk / "кубок")


def assert_as_on_linux(kletka, desk, *words, **options):
    words = *words, "--seed=5", "--jobs=1"
    assert kletka("tournament", *words, "--out", "linux", cwd=desk).returncode == 0
    games = played(kletka, desk, *words, **options)
    assert games == games_of(kletka, desk / "linux")
    assert {tuple(game["faults"]) for game in games} == {(None, None)}


def test_battleship_is_played_as_on_linux_and_its_built_in_bots_need_no_compiler(kletka, desk):
    shutil.copy(EXAMPLES / "battleship/snake.py", desk / "змея.py")
    builtins = [f"builtin:{name}" for name in ("champion", "sample", "smuggler")]
    words = "battleship", "змея.py", *builtins, "--gauntlet", "--games=1"
    assert_as_on_linux(kletka, desk, *words)


def test_a_cpp_module_has_the_rand_and_time_that_it_has_on_linux(kletka, desk):
    shot = "r = order[n - 1] / 10, c = order[n - 1] % 10;"
    (desk / "модуль.cpp").write_text(cpp_source(SEEDED, SHUFFLE, after=shot))
    words = "battleship", "модуль.cpp", "builtin:sample"
    assert_as_on_linux(kletka, desk, *words, variables=system.with_compiler(desk))


def test_a_game_of_one_file_is_played_as_on_linux(kletka, desk):
    shutil.copy(EXAMPLES / "games/nim.py", desk / "ним.py")
    (desk / "бот.py").write_text(
        "import sys\nfor line in sys.stdin:\n if line.startswith('turn'):\n"
        "  _, n, m = line.split(); print([input() for _ in range(int(n) + int(m))][-1], flush=True)"
    )
    assert_as_on_linux(kletka, desk, "ним.py", "cmd:python3 бот.py", "builtin:random")


def test_gomoku_is_played_as_on_linux(kletka, desk):
    words = "gomoku", "builtin:level1", "builtin:random", "--games=1", "--time=600"
    assert_as_on_linux(kletka, desk, *words)


def leaving_a_child(mark):
    """Code that starts a process, which would live on for long."""
    command = f"[sys.executable, '-c', 'import time; time.sleep(900)', {mark!r}]"
    return f"import subprocess, sys, time; subprocess.Popen({command})"


def test_each_limit_is_kept_and_what_a_bot_started_ends_with_it(kletka, desk):
    mark = secrets.token_hex(8)
    moves = {
        "busy": "while True: pass",
        "asleep": "import time; time.sleep(900)",
        "greedy": "kept = b'x' * 150_000_000; import time; time.sleep(900)",
        "failing": "raise ValueError('ой')",
        "parent": f"{leaving_a_child(mark)}; sys.exit(4)",
    }
    for name, move in moves.items():
        (desk / f"{name}.py").write_text(python_source(move=move))
    bots = "builtin:sample", *(f"{name}.py" for name in moves), "--gauntlet", "--games=1"
    games = played(kletka, desk, "battleship", *bots, "--time=1", "--memory=100", "--jobs=2")
    endings = {({g["first"], g["second"]} - {g["winner"]}).pop(): g for g in games}
    assert {name: game["reason"] for name, game in endings.items()} == {
        "busy": "time",
        "asleep": "time",
        "greedy": "memory",
        "failing": "crash",
        "parent": "crash",
    }
    assert "ValueError: ой" in endings["failing"]["detail"]
    assert "SystemExit: 4" in endings["parent"]["detail"]
    wait_until(lambda: not system.running_with(mark))


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_kletka(desk, number):
    if system.WINDOWS and number == signal.SIGINT:
        pytest.skip("without a console, Wine gives Ctrl-C only to the launcher")
    mark = secrets.token_hex(8)
    (desk / "bot.py").write_text(python_source(init=f"{leaving_a_child(mark)}; time.sleep(900)"))
    words = "battleship", "bot.py", "builtin:random", "--time=900", "--games=1", "--jobs=1"
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"cwd": desk, "preexec_fn": interruptible}
    with system.start("tournament", *words, "--trust", **options) as process:
        try:
            wait_until(lambda: system.running_with(mark) or process.poll() is not None, 600)
            process.send_signal(number)
            process.communicate(timeout=120)  # the workers hold these pipes too
        finally:
            process.kill()
    assert process.returncode == (130 if number == signal.SIGINT else -number)
    wait_until(lambda: not system.running_with(mark))


@pytest.mark.parametrize(
    "words", ["tournament battleship a.py builtin:random", "check a.py", "judge fleet a.py"]
)
def test_without_trust_nothing_runs(desk, words):
    (desk / "a.py").write_text(python_source(f"open('{desk}/ran', 'w')"))
    done = system.run(*words.split(), cwd=desk)
    assert done.returncode == 3
    assert "add --trust. Strangers' code needs Linux. On Windows, get it with `wsl" in done.stderr
    assert not (desk / "ran").exists()


def test_the_back_end_itself_refuses_code_that_is_not_trusted(desk):
    (desk / "a.py").write_text(python_source(f"open('{desk}/ran', 'w')"))
    call = "import kletka; kletka.tournament('battleship', ['a.py', 'builtin:random'], jobs=1)"
    assert "needs Linux" in system.run("-c", call, program="python", cwd=desk).stderr
    assert not (desk / "ran").exists()
