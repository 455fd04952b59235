"""Kills tournaments at random moments, resumes them, and compares them with undisturbed ones."""

import os
import signal
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from kletka.games.battleship.builtin import builtin_source
from tests import forked
from tests.modules import FLEET
from tests.processes import (
    command_line,
    games_in,
    session_members,
    signal_all,
    start,
    stored_games,
    wait_until,
)

EXAMPLES = Path(__file__).parents[2] / "examples" / "battleship"
SCRIPT = f"""read a; echo "{FLEET}"; n=0
while read a; do echo $((n/10)) $((n%10)); n=$((n+1)); done
"""
MOMENTS = ("starting", "compiling", "playing", "playing", "playing")
VICTIMS = ("kletka", "kletka", "all", "one helper")
KILLS_A_TOURNAMENT = 10


def kill_and_resume(folder, kills, seed, games=20):
    """Counts the kills, by their moments and their victims."""
    random, counts, made = Random(seed), Counter(), 0
    (folder / "shell.sh").write_text(SCRIPT)
    bots = [folder / "mine.cpp", EXAMPLES / "snake.py", f"cmd:sh {folder}/shell.sh"]
    bots += ["builtin:random", "builtin:sample"]
    while made < kills:
        number = counts["tournaments equal"]
        schedule = ("--swiss", 4, "--games", games + 4) if number % 2 else ("--games", games)
        command = ("tournament", "battleship", *bots, *schedule, "--seed", seed + number)
        cup, whole = folder / f"cup{number}", folder / f"whole{number}"
        # A new source each time, so that there is something to compile.
        bots[0].write_bytes(builtin_source("finisher") + b"// %d %d" % (seed, number))
        is_over, last = False, min(kills, made + KILLS_A_TOURNAMENT)
        while made < last and not is_over:
            moment, victim = random.choice(MOMENTS), random.choice(VICTIMS)
            if moment == "starting" and victim == "one helper":
                continue
            moment, is_over = _disturb((*command, "--jobs", 2), cup, moment, victim, random)
            if moment:
                made += 1
                counts.update([f"while {moment}", f"of {victim}"])
        tables = [_finish(*command, "--out", out) for out in (cup, whole)]
        assert tables[0] == tables[1]
        assert games_in(cup) == games_in(whole)
        assert "Forfeits:" not in tables[0]
        counts.update({"tournaments equal": 1, "games equal": stored_games(cup)})
    return {"kills": made, **dict(sorted(counts.items()))}


def _disturb(command, cup, moment, victim, random):
    """Returns when the kill came, if it did, and whether the tournament ended all the same."""
    before = stored_games(cup)
    # With a cache of its own, it has everything to compile.
    cache = {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=cup.parent)} if moment == "compiling" else {}
    with start(*command, "--out", cup, stderr=subprocess.PIPE, env=os.environ | cache) as run:

        def stage():
            if stored_games(cup) > before:
                return "playing"
            compiling = (b"cc1plus" in command_line(pid) for pid in session_members(run.pid))
            return "compiling" if any(compiling) else None

        if moment == "starting":
            time.sleep(random.uniform(0, 0.4))
        else:
            wait_until(lambda: run.poll() is not None or stage() in (moment, "playing"))
            time.sleep(random.uniform(0, 0.1))
        moment, members, before = stage() or "starting", session_members(run.pid), stored_games(cup)
        helpers = [pid for pid in members if pid != run.pid]
        chosen = {"kletka": [run.pid], "all": members}.get(victim)
        chosen = chosen or random.sample(helpers, min(len(helpers), 1))
        is_hit = run.poll() is None and signal_all(chosen, signal.SIGKILL)
        status = run.wait()
        wait_until(lambda: not session_members(run.pid), 10)
        complaint = run.stderr.read().decode()
    assert status in ((0, 3) if victim == "one helper" else (0, -signal.SIGKILL)), complaint
    assert "Traceback" not in complaint, complaint
    assert stored_games(cup) >= before
    return moment if is_hit else None, status == os.EX_OK


def _finish(*command):
    done = forked.run(*command)
    assert done.returncode == 0, done.stderr
    return done.stdout
