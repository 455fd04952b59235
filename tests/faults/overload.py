"""Plays one Battleship tournament twice: as the machine is, and with its cores swamped."""

import os
import subprocess
from collections import Counter
from contextlib import ExitStack
from functools import partial

from kletka.sandbox.kernel.confinement import die_with
from tests import forked
from tests.modules import cpp_source, python_source
from tests.processes import games_in

SECONDS, HOGS_A_CORE = 0.15, 4
HOG = ("sh", "-c", "while :; do :; done")
WORK = "while (clock() < {} * CLOCKS_PER_SEC) {{}}"
BOTS = {
    # By the wall, under load, the first two would be far too late.
    "thinker.cpp": cpp_source("#include <time.h>", move=WORK.format(0.7 * SECONDS)),
    "ponderer.py": python_source(
        "import time", move=f"while time.thread_time() < {SECONDS / 2}: 0"
    ),
    "late.cpp": cpp_source("#include <time.h>", move="if (n == 5) " + WORK.format(1.3 * SECONDS)),
    "napper.cpp": cpp_source("#include <unistd.h>", "usleep(200000);"),
}


def overload(folder, games, seed):
    """Counts the games that came out the same, by how they ended."""
    (folder / "bots").mkdir()
    for name, source in BOTS.items():
        (folder / "bots" / name).write_text(source)
    command = ["tournament", "battleship", "builtin:random", folder / "bots", "--gauntlet"]
    command += [f"--games={games}", f"--time={SECONDS}", f"--seed={seed}", "--out"]
    assert forked.run(*command, folder / "calm").returncode == 0
    # In this session, as Linux would otherwise share the cores out between sessions first.
    with ExitStack() as hogs:
        for core in [*os.sched_getaffinity(0)] * HOGS_A_CORE:
            hog = hogs.enter_context(
                subprocess.Popen(HOG, preexec_fn=partial(die_with, os.getpid()))
            )
            hogs.callback(hog.kill)
            os.sched_setaffinity(hog.pid, [core])
        assert forked.run(*command, folder / "swamped").returncode == 0
    played = games_in(folder / "swamped")
    assert played == games_in(folder / "calm")
    return dict(Counter(record.outcome.reason for record in played))
