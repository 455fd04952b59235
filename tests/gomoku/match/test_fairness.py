"""What the machine or the manager does is never scored against an engine."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from kletka.game.bots import Bot, Kind
from kletka.games.gomoku import game as gomoku
from kletka.games.gomoku.game import Gomoku
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.match.referee import referee
from kletka.sandbox.kernel.confinement import die_with
from tests.modules import command, detail_of

QUICK = Limits(move_time=0.1, tolerance=0.2)
READER = """
import sys
free = iter([(x, 0) for x in range(5)])
while line := {read}:
    if line.startswith("START"):
        print("OK" if line == "START 15" else "ERROR", flush=True)
    elif line in ("BEGIN", "DONE") or line.startswith("TURN"):
        print("%d,%d" % next(free), flush=True)
"""


@pytest.mark.parametrize("read", ["input()", "sys.stdin.buffer.readline()[:-2].decode()"])
def test_an_engine_plays_whichever_line_end_it_expects(play, tmp_path, read):
    (tmp_path / "reader.py").write_text(READER.format(read=read))
    assert play(command(f"python3 {tmp_path / 'reader.py'}")).reason == "five"


def test_an_engine_sets_itself_up_off_the_clock(engine, play):
    clear = "kept = [(b'x' * (1 << 20), sum(range(500_000))) for _ in range(100)]"
    outcome = play(engine(other=f"if 'max_memory' in line: {clear}"), limits=QUICK)
    assert outcome.reason == "five"


def test_waiting_for_a_core_is_not_an_engines_time(engine, play):
    work = "until = time.process_time() + 0.07\n        while time.process_time() < until: pass"
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    hog, orphanless = ["sh", "-c", "while :; do :; done"], partial(die_with, os.getpid())
    hogs = [subprocess.Popen(hog, preexec_fn=orphanless) for _ in range(5)]
    try:
        outcome = play(engine(move=work), limits=Limits(move_time=0.1, tolerance=0.1))
    finally:
        os.sched_setaffinity(0, allowed)
        for process in hogs:
            process.kill()
            process.wait()
    assert outcome.reason == "five"


PONDERING = "; import _thread; _thread.start_new_thread(any, ((0 for _ in iter(int, 1)),))"


@pytest.mark.parametrize("pondering", ["", PONDERING], ids=["idle", "pondering"])
def test_a_game_during_which_kletka_was_stopped_is_played_again(
    engine, kletka, tmp_path, pondering
):
    thinking = "if cell == '0,0': say(f'MESSAGE {time.time()}'); time.sleep(1)"
    bots = [
        f"cmd:python3 {bot.command[-1]}"
        for bot in (
            engine(start=f"say('OK'){pondering}", move=thinking),
            engine("a3b3c3d3e3", name="two"),
        )
    ]
    words = ["tournament", "gomoku", *bots, "--games=1", "--time=1.5", "--out", tmp_path / "cup"]
    with subprocess.Popen([sys.executable, "-m", "kletka", *words], process_group=0) as run:
        while not is_sleeping(bots[0].split()[-1]):
            assert run.poll() is None
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGSTOP)
        time.sleep(3)
        resumed = time.time()
        os.killpg(run.pid, signal.SIGCONT)
    game = json.loads(kletka("games", tmp_path / "cup").stdout)
    assert game["reason"] == "five"
    assert float(game["output"][0].split("MESSAGE ")[1].split()[0]) > resumed


def is_sleeping(script):
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cmdline").read_bytes().endswith(f"\0{script}\0".encode()):
                return b"MESSAGE" in (process / "fd/2").read_bytes()
        except OSError:
            continue
    return False


@pytest.mark.parametrize(
    "borrowing",
    [
        "from kletka.games.gomoku.engine import weights",
        "from kletka.gomoku import solve",
        "import kletka; open(kletka.__path__[0] + '/games/gomoku/engine/weights.bin')",
    ],
)
def test_a_module_cannot_borrow_our_players(play, borrowing):
    source = f"{borrowing}\ndef makemove(position, seconds): return position.legal_moves()[0]"
    outcome = play(Bot("thief", Kind.PYTHON, source.encode(), "thief.py"))
    assert outcome.forfeit
    assert "(line 1)" in detail_of(outcome)


def test_a_module_can_use_all_of_a_position():
    source = """from kletka.gomoku import Cell, Colour, Position, Rule
def makemove(position, seconds):
    Position.parse("h8i9", rule=Rule.RENJU).diagram(), position.svg(), position.sgf()
    return position.legal_moves()[0]"""
    bot = Bot("user", Kind.PYTHON, source.encode(), "user.py")
    assert Gomoku(draw_after=2).play((bot, bot), (1, 2)).reason == "draw"


def test_an_engine_that_sleeps_between_suggestions_runs_out_of_time(engine, play):
    dither = "for _ in range(300): say('SUGGEST 7,7'); input(); time.sleep(0.01)"
    outcome = play(engine(move=f"if cell == '0,0':\n            {dither}"), limits=QUICK)
    assert outcome.reason == "time"


def test_an_engine_gets_no_new_game_by_pretending_to_need_cr(engine, play, monkeypatch):
    games = []
    monkeypatch.setattr(gomoku, "referee", lambda *given: games.append(1) or referee(*given))
    pretend = r"if line == 'INFO timeout_turn 100\n': exit()"
    assert play(engine("a1b1c1a1", other=pretend)).reason == "move"
    assert len(games) == 1
