import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from kletka.arena.store import open_store
from tests.modules import cpp_source
from tests.processes import KLETKA, games_in, session_members, start, stored_games, wait_until

EXAMPLES = Path(__file__).parents[2] / "examples" / "battleship"
TOURNAMENT = ("tournament", "battleship")
PAIR = (*TOURNAMENT, "builtin:random", "builtin:finisher")


@pytest.fixture
def games(kletka):
    def read(folder):
        lines = map(json.loads, kletka("games", folder).stdout.splitlines())
        return [{key: value for key, value in line.items() if key != "seconds"} for line in lines]

    return read


@pytest.fixture
def class_folder(tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    sources = {
        "ann": cpp_source(),
        "bob": cpp_source("#include <stdio.h>", r'puts("\033[2J[b]hello");'),
        "typo": "oops",
        "twice": cpp_source(after="r = c = 0;"),
        "bent": cpp_source(init="field[1][0] = '#';"),
    }
    for name, source in sources.items():
        (folder / f"{name}.cpp").write_text(source)
    return folder


def test_a_class_gets_its_standings(kletka, games, class_folder, tmp_path):
    done = kletka(*TOURNAMENT, class_folder, "--out", tmp_path / "cup", "--json")
    assert done.returncode == 0
    assert "typo doesn't compile" in done.stderr
    rows = json.loads(done.stdout)["standings"]
    columns = ("rank", "bot", "points", "games", "wins", "draws", "losses", "forfeits")
    assert [tuple(row[key] for key in columns) for row in rows] == [
        (1, "ann", 7, 8, 7, 0, 1, 0),
        (1, "bob", 7, 8, 7, 0, 1, 0),
        (3, "twice", 4, 8, 4, 0, 4, 4),
        (4, "bent", 0, 8, 0, 0, 8, 8),
        (4, "typo", 0, 8, 0, 0, 8, 8),
    ]
    assert all(row["elo_low"] < row["elo"] < row["elo_high"] for row in rows)
    played = games(tmp_path / "cup")
    assert [game["game"] for game in played] == list(range(1, 21))
    assert {(g["first"], g["second"]) for g in played if g["winner"] is None} == {
        ("bent", "typo"),
        ("typo", "bent"),
    }

    table = kletka(*TOURNAMENT, class_folder, "--out", tmp_path / "cup").stdout
    assert "1=  bob" in table
    assert "3  twice           0  0  -  2  2" in table
    assert "move: twice: shot 2 repeats a0 (first fired as shot 1)" in table

    replay = kletka("replay", tmp_path / "cup", 3).stdout
    assert "a0:w a1:w a2:w a3:k a4:p" in replay
    assert r"| \x1b[2J[b]hello" in replay
    assert "ann wins (sunk)" in replay
    assert "a2:w" not in kletka("replay", tmp_path / "cup", 3, "--move", 2).stdout
    assert "[#]" in kletka("replay", tmp_path / "cup", 1).stdout
    assert kletka("replay", tmp_path / "cup", 21).returncode == 2


def test_bots_that_only_lose_together_have_their_faults_shown_once(kletka, tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.py").write_text("def init(:\n")
    forfeits = kletka(*TOURNAMENT, tmp_path).stdout.partition("Forfeits:")[2]
    assert all(f"{name}.py" in forfeits for name in "abc")
    assert forfeits.count(", compile: ") == 2


def test_a_seed_fixes_the_games_whatever_the_jobs(kletka, games, tmp_path):
    bots = (EXAMPLES, f"cmd:python3 {EXAMPLES}-program/line_bot.py", "builtin:random")
    for out, seed, jobs in (("a", 1, 1), ("b", 1, 3), ("c", 2, 2)):
        kletka(*TOURNAMENT, *bots, "--seed", seed, "--jobs", jobs, "--out", tmp_path / out)
    assert games(tmp_path / "a") == games(tmp_path / "b") != games(tmp_path / "c")
    assert {game["reason"] for game in games(tmp_path / "a")} == {"sunk"}
    assert len({str(game["moves"]) for game in games(tmp_path / "a")}) == 12


def test_a_second_run_does_not_recompile(kletka, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert kletka(*PAIR).returncode == 0
    before = (tmp_path / "kletka/compilations").stat().st_mtime_ns
    assert "already stored" not in kletka(*PAIR).stderr
    assert (tmp_path / "kletka/compilations").stat().st_mtime_ns == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (["--games", 4], "--games was 2 and is now 4"),
        (["--time", 5], "--time was 10.0 and is now 5.0"),
        (["--seed", 2], "--seed was 1 and is now 2"),
        (["builtin:sample"], "sample is new"),
        ([], "mine has changed"),
    ],
)
def test_a_change_is_explained_and_never_mixed_in(kletka, games, tmp_path, change, message):
    mine = tmp_path / "mine.cpp"
    mine.write_text(cpp_source())
    command = (*PAIR, mine, "--out", tmp_path / "cup", "--seed", 1)
    kletka(*command)
    before = games(tmp_path / "cup")
    if not change:
        mine.write_text(cpp_source("// better"))
    refused = kletka(*command, *change)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert message in refused.stderr
    assert games(tmp_path / "cup") == before


def test_the_same_command_resumes_after_ctrl_c_and_after_a_kill(kletka, tmp_path):
    cup, seen = tmp_path / "cup", 0
    command = (*PAIR, "--games", 400, "--out", cup)
    for send, number, status in ((os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -9)):
        with start(*command, "--jobs", 1, stderr=subprocess.PIPE) as run:
            wait_until(lambda seen=seen: stored_games(cup) > seen)
            seen = stored_games(cup)
            send(run.pid, number)
            assert b"Traceback" not in run.communicate()[1]
        assert run.returncode == status
        wait_until(lambda: not session_members(run.pid))
        assert seen <= stored_games(cup) < 400
        seen = stored_games(cup)

    assert f"{seen} of 400 games are already stored" in kletka(*command).stderr
    with open_store(cup) as store:
        kletka(*command[:-1], tmp_path / "whole", "--seed", store.settings["seed"])
    assert games_in(cup) == games_in(tmp_path / "whole")


@pytest.mark.parametrize("victim", ["arena", "bot"])
def test_a_kill_from_outside_leaves_no_process_and_costs_no_bot_a_game(tmp_path, victim):
    (tmp_path / "nap.py").write_text("import time; time.sleep(600)")
    bots = (f"cmd:python3 {tmp_path}/nap.py", "builtin:sample")

    def napping():
        with suppress(OSError):
            for pid in session_members(run.pid):
                if Path(f"/proc/{pid}/cmdline").read_bytes().endswith(b"nap.py\0"):
                    return pid
        return None

    with start(*TOURNAMENT, *bots, "--time", 600, "--games", 1, "--out", tmp_path / "cup") as run:
        wait_until(napping)
        os.kill(run.pid if victim == "arena" else napping(), signal.SIGKILL)
    assert run.returncode == (-9 if victim == "arena" else 3)
    wait_until(lambda: not session_members(run.pid))
    assert stored_games(tmp_path / "cup") == 0


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    shown = b""
    with start(*PAIR, "--games", 7, stderr=terminal, env={**os.environ, "TERM": "xterm"}):
        os.close(terminal)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert b"7/7" in shown


@pytest.mark.parametrize(
    "words",
    [
        (*TOURNAMENT, "builtin:sample"),
        (*PAIR, "--games", 0),
        (*PAIR, "--time", "nan"),
        (*PAIR, "--jobs", -1),
        (*PAIR, "--out", __file__),
        (*PAIR, "--repair"),
        ("tournament", "chess"),
        ("games", "nowhere"),
        (),
    ],
)
def test_bad_usage_exits_with_2(kletka, words):
    done = kletka(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr


def test_a_name_that_the_locale_cannot_spell_is_escaped():
    command = [*KLETKA, *PAIR, "Вася=builtin:random"]
    table = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "latin-1"})
    assert rb"\u0412\u0430\u0441\u044f" in table


def test_output_that_meets_a_full_disk_exits_with_3(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*KLETKA, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (3, "kletka: [Errno 28] No space left on device\n")


def test_help_imports_nothing_heavy():
    probe = "from kletka.cli import main; import sys; main(['--help']); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert "tournament" in words
    assert not {"numpy", "rich", "sqlite3", "argparse", "kletka.arena"} & set(words)


def test_a_sequential_test_stops_at_the_same_game_whatever_the_jobs(kletka, games, tmp_path):
    command = (*PAIR, "--sprt", "-50,50", "--seed", 1, "--json")
    one, three = (kletka(*command, "--jobs", n, "--out", tmp_path / str(n)) for n in (1, 3))
    assert one.stdout == three.stdout == kletka(*command, "--out", tmp_path / "1").stdout
    test = json.loads(one.stdout)["sprt"]
    assert test["accepted"] == "H0"
    assert len(games(tmp_path / "3")) == 2 * sum(test["pairs"]) < 100
    turned = kletka(*TOURNAMENT, *reversed(PAIR[2:]), "--sprt", "0,50")
    assert "H1 accepted. finisher leads random by more than 0 Elo" in turned.stdout


def test_in_a_gauntlet_the_first_bot_meets_all(kletka):
    rows = json.loads(kletka(*PAIR, "builtin:sample", "--gauntlet", "--json").stdout)["standings"]
    assert {row["bot"]: row["games"] for row in rows} == {"random": 4, "finisher": 2, "sample": 2}
