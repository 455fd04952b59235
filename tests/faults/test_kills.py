import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.faults.kills import kill_and_resume
from tests.modules import cpp_source
from tests.processes import command_line, session_members, start, stored_games, wait_until

STALL = 'asm(".rept 9999; .rept 9999; .rept 9999; .endr; .endr; .endr");'
DUEL = ("tournament", "battleship", "builtin:sample", "--jobs", 1)


def running(leader, program):
    for pid in session_members(leader):
        if Path(command_line(pid).split(b"\0")[0].decode()).name == program:
            return pid
    return None


def test_a_tournament_that_is_killed_again_and_again_ends_the_same(tmp_path):
    assert kill_and_resume(tmp_path, kills=3, seed=1, games=10)["kills"] == 3


def test_a_compilers_passes_die_with_kletka(kletka, tmp_path):
    kletka(*DUEL, "again=builtin:sample")
    (tmp_path / "slow.cpp").write_text(cpp_source(STALL))
    with start(*DUEL, tmp_path / "slow.cpp") as run:
        # The assembler has all of its input, and work for longer than this test waits.
        wait_until(lambda: running(run.pid, "as") and not running(run.pid, "cc1plus"))
        run.kill()
    wait_until(lambda: not session_members(run.pid), 10)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_shutdown_that_reaches_a_bot_first_costs_it_no_game(tmp_path, number):
    command = (*DUEL, "cmd:sleep 600", "--time", 600, "--out", tmp_path)
    with start(*command, stderr=subprocess.DEVNULL) as run:
        os.kill(bot := wait_until(lambda: running(run.pid, "sleep")), number)
        wait_until(lambda: not command_line(bot))
        time.sleep(0.05)
        os.killpg(run.pid, number)
    assert stored_games(tmp_path) == 0
