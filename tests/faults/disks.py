"""What can befall a store: no room, damage, a second writer, a later release."""

import resource
import shutil
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from random import Random

from kletka.arena.repair import repair_store
from kletka.arena.standings import standings
from kletka.arena.store import FILE_NAME, FORMAT_VERSION, open_store
from kletka.errors import InputError
from kletka.report.games import game_lines
from tests import forked
from tests.processes import games_in, start, stored_games, wait_until

GAMES, PAGE = 150, 4096
DUEL = ("tournament", "battleship", "builtin:random", "builtin:sample", "--seed", 1, "--jobs", 1)


def play(cup, *more):
    """Returns the exit status and the messages."""
    done = forked.run(*DUEL, "--games", GAMES, "--out", cup, *more)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stderr


def assert_resumes(cup, whole, *more):
    status, messages = play(cup, *more)
    assert status == 0, messages
    assert games_in(cup) == games_in(whole)


def over_quota(folder, whole, room):
    """No file may grow past `room` bytes. Returns how many games were stored by then."""
    cup, limit = folder / f"quota{room}", (room, resource.RLIM_INFINITY)
    ration = partial(resource.setrlimit, resource.RLIMIT_FSIZE, limit)
    words = (*DUEL, "--games", GAMES, "--out", cup)
    with start(*words, stderr=subprocess.PIPE, text=True, preexec_fn=ration) as run:
        messages = run.communicate()[1]
    assert (run.returncode, "the disk is full" in messages) == (3, True), messages
    assert "Traceback" not in messages, messages
    stored = stored_games(cup)
    assert_resumes(cup, whole)
    return stored


def on_a_full_disk(disk, whole, room):
    """`disk` is a small file system of the caller's own, which is filled but for `room` bytes."""
    (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - room))
    status, messages = play(cup := disk / "cup")
    assert (status, "the disk is full" in messages) == (3, True), messages
    (disk / "ballast").unlink()
    stored = stored_games(cup)
    assert_resumes(cup, whole)
    shutil.rmtree(cup)
    return stored


def damaged(content, random):
    start, page = random.randrange(len(content)), random.randrange(len(content) // PAGE) * PAGE
    flipped = bytes([content[start] ^ 1 << random.randrange(8)])
    start, patch = random.choice(
        [
            (start, flipped),
            (start, random.randbytes(40)),
            (page + random.randrange(16), random.randbytes(1)),  # a page's own header
            (page, bytes(PAGE)),
            (page, content[page - PAGE : page]),  # written to the wrong place
            (max(start, 1), None),  # cut short
        ]
    )
    return content[:start] + (b"" if patch is None else patch + content[start + len(patch) :])


def _read(cup):
    with open_store(cup) as store:
        return standings(store).rows, list(game_lines(store)), list(store.bots()), store.settings


def damage(folder, whole, trials, seed):
    """A damaged store reads as before or is refused untouched; repaired, it has no false game."""
    random, counts, cup = Random(seed), Counter(), folder / "damaged"
    content, reading, games = (whole / FILE_NAME).read_bytes(), _read(whole), set(games_in(whole))
    for _ in range(trials):
        shutil.rmtree(cup, ignore_errors=True)
        cup.mkdir()
        (cup / FILE_NAME).write_bytes(spoiled := damaged(content, random))
        try:
            assert _read(cup) == reading
            counts["harmless"] += 1
            continue
        except InputError:
            assert (cup / FILE_NAME).read_bytes() == spoiled
        try:
            assert repair_store(cup).read_bytes() == spoiled
        except InputError:
            assert (cup / FILE_NAME).read_bytes() == spoiled
            counts["past repair"] += 1
            continue
        assert set(games_in(cup)) <= games
        counts.update({"repaired": 1, "games saved": stored_games(cup), "games asked for": GAMES})
    return dict(counts)


@contextmanager
def _held(cup):
    with start(*DUEL, "--games", GAMES, "--out", cup, stderr=subprocess.DEVNULL) as run:
        wait_until(lambda: (cup / FILE_NAME).exists())
        run.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            run.send_signal(signal.SIGCONT)
    assert run.returncode == 0


def two_runs(folder, whole):
    with _held(cup := folder / "shared"):
        for more in ((), ("--repair",)):
            status, messages = play(cup, *more)
            assert (status, "another run is using it" in messages) == (2, True), messages
    assert games_in(cup) == games_in(whole)


def from_a_newer_release(folder, whole):
    path = shutil.copytree(whole, folder / "newer") / FILE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA user_version = {FORMAT_VERSION + 1}; DROP TABLE head")
    before = path.read_bytes()
    for more in ((), ("--repair",)):
        status, messages = play(path.parent, *more)
        assert (status, "Upgrade kletka" in messages) == (2, True), messages
    assert path.read_bytes() == before
