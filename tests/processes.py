"""Starts kletka in the background, and sees what it and its processes do."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kletka.arena.store import open_store
from kletka.errors import InputError

KLETKA = (sys.executable, "-m", "kletka")


def start(*words, **options):
    """In a session of its own, by which all that it starts can be found."""
    options = {"stdout": subprocess.DEVNULL, **options}
    return subprocess.Popen([*KLETKA, *map(str, words)], start_new_session=True, **options)


def session_members(leader):
    members = []
    for pid in map(int, filter(str.isdecimal, os.listdir("/proc"))):  # noqa: PTH208
        with suppress(OSError):
            if os.getsid(pid) == leader and b") Z " not in Path(f"/proc/{pid}/stat").read_bytes():
                members.append(pid)
    return members


def command_line(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    return b""


def signal_all(pids, number):
    """Returns how many were there to get it."""
    reached = 0
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
            reached += 1
    return reached


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def stored_games(folder):
    try:
        with open_store(folder) as store:
            return store.count()
    except InputError:
        return 0


def games_in(folder):
    """All that is stored of each game, but for the time that it took."""
    with open_store(folder) as store:
        return [replace(r, outcome=replace(r.outcome, seconds=(0, 0))) for r in store.records()]
