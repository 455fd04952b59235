import fcntl
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kletka.arena.folder_lock import LOCK_FILE
from kletka.arena.store import FILE_NAME, open_store, write_store
from kletka.errors import InputError
from kletka.report.games import game_lines


def stored(folder, extra=""):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.executescript(Path(__file__).with_name("store-format-1.sql").read_text() + extra)
    return folder


def test_format_1_opens_whole(tmp_path):
    with open_store(stored(tmp_path)) as store:
        assert store.settings == {
            "seed": 5,
            "game": "battleship",
            "games": 1,
            "time": 10,
            "trust": False,
        }
        assert [(bot.name, bot.source) for bot in store.bots()] == [("ann", b"a"), ("bob", b"b")]
        (game,) = game_lines(store)
    assert game.pop("fleets")[1][0] == "####.###.."
    assert game == {
        "game": 1,
        "first": "ann",
        "second": "bob",
        "winner": "bob",
        "reason": "crash",
        "detail": "ann: shot 3: died",
        "faults": ["crash", None],
        "moves": ["a0 w", "a4 p", "f6 k", "j9 p"],
        "seconds": (0.25, 0.5),
        "output": ["hi", ""],
    }


@pytest.mark.parametrize("opener", [open_store, write_store])
@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("PRAGMA user_version = 3", "from a newer kletka"),
        ("PRAGMA application_id = 1", "not a kletka"),
    ],
)
def test_another_format_is_refused_and_left_alone(tmp_path, opener, extra, message):
    before = (stored(tmp_path, extra) / FILE_NAME).read_bytes()
    with pytest.raises(InputError, match=message), opener(tmp_path):
        pass
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database " * 99)
    with pytest.raises(InputError, match="is damaged"), open_store(tmp_path):
        pass


def test_one_writer_at_a_time_and_readers_meanwhile(tmp_path):
    with write_store(stored(tmp_path)):
        with pytest.raises(InputError, match="another run"), write_store(tmp_path):
            pass
        with open_store(tmp_path) as store:
            assert store.count() == 1
    assert {path.name for path in tmp_path.iterdir()} == {FILE_NAME, LOCK_FILE}


def test_the_lock_is_one_that_nfs_shares_between_machines(tmp_path, monkeypatch):
    """NFS turns `flock` into this kind, which needs a file that is open for writing."""
    monkeypatch.setattr(fcntl, "flock", fcntl.lockf)
    other = "import fcntl; fcntl.lockf(open('.lock', 'w'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    with write_store(stored(tmp_path)):
        done = subprocess.run([sys.executable, "-c", other], cwd=tmp_path, capture_output=True)
    assert b"BlockingIOError" in done.stderr
