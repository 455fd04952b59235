"""A tournament's one SQLite file: its settings, its bots' sources and its games.

SQLite notices damage only to its own structure, so each game carries a CRC-32, its seal, and the
settings and bots have one together. A running count of the games shows if any has gone.
"""

import errno
import fcntl
import json
import os
import shutil
import sqlite3
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from itertools import chain, count
from operator import itemgetter
from pathlib import Path
from typing import Any

from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Outcome, Record, Result
from kletka.errors import InputError, MachineError

FILE_NAME = "tournament.sqlite"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"kltk")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
    """CREATE TABLE bots (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
        source BLOB NOT NULL, file_name TEXT NOT NULL)""",
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        first INTEGER NOT NULL REFERENCES bots, second INTEGER NOT NULL REFERENCES bots,
        result INTEGER NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL,
        forfeit INTEGER NOT NULL, transcript BLOB NOT NULL,
        first_seconds REAL NOT NULL, second_seconds REAL NOT NULL,
        first_output BLOB NOT NULL, second_output BLOB NOT NULL, seal INTEGER NOT NULL)""",
    "CREATE TABLE head (seal INTEGER NOT NULL, games INTEGER NOT NULL)",
    "CREATE TRIGGER added AFTER INSERT ON games BEGIN UPDATE head SET games = games + 1; END",
    "CREATE TRIGGER dropped AFTER DELETE ON games BEGIN UPDATE head SET games = games - 1; END",
)
_NUMBERS = struct.Struct("<qiibbdd")
_SMALLEST_GAME = 24  # bytes
_GO_ON = "The games stored so far are safe, and the same command goes on from them"

_locks: set[int] = set()


class BusyError(InputError):
    """Another run is writing to this folder."""


class DamageError(InputError):
    def __init__(self, folder: Path, cause: object) -> None:
        super().__init__(
            f"{folder / FILE_NAME} is damaged ({cause}). Add --repair to the command that made it, "
            "to keep the sound games and play the others again"
        )


class Store:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database, self.folder = database, folder

    def is_blank(self) -> bool:
        return not self._database.execute("SELECT 1 FROM sqlite_master").fetchone()

    def begin(self, settings: Mapping[str, object], bots: Sequence[Bot]) -> None:
        with self._database as database:
            database.execute("BEGIN")
            for table in ("games", "bots", "settings", "head"):
                database.execute(f"DROP TABLE IF EXISTS {table}")
            for statement in _SCHEMA:
                database.execute(statement)
            database.executemany(
                "INSERT INTO settings VALUES (?, ?)",
                ((name, json.dumps(value)) for name, value in settings.items()),
            )
            database.executemany(
                "INSERT INTO bots VALUES (?, ?, ?, ?, ?)",
                ((i, bot.name, bot.kind, bot.source, bot.file_name) for i, bot in enumerate(bots)),
            )
            database.execute("INSERT INTO head VALUES (?, 0)", (self._head_seal(),))

    def add(self, records: Iterable[Record]) -> None:
        with self._database as database:
            database.executemany(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                ((*row, _seal(row)) for row in map(self._row, records)),
            )

    def drop_after(self, number: int) -> None:
        with self._database as database:
            database.execute("DELETE FROM games WHERE number > ?", (number,))

    @cached_property
    def settings(self) -> dict[str, Any]:
        rows = self._database.execute("SELECT name, json FROM settings")
        return {name: json.loads(value) for name, value in rows}

    @cached_property
    def names(self) -> list[str]:
        return [name for (name,) in self._database.execute("SELECT name FROM bots ORDER BY id")]

    def bots(self) -> Iterator[Bot]:
        rows = self._database.execute("SELECT name, kind, source, file_name FROM bots ORDER BY id")
        return (Bot(name, Kind(kind), source, file) for name, kind, source, file in rows)

    def count(self) -> int:
        return int(self._database.execute("SELECT games FROM head").fetchone()[0])

    def numbers(self) -> Iterator[int]:
        return (number for (number,) in self._database.execute("SELECT number FROM games"))

    def results(self, numbers: range | None = None) -> Iterator[tuple[int, int, int, bool]]:
        """For each game: the two bots' places in `names`, the `Result`, and whether a forfeit."""
        rows = (
            self._games("number BETWEEN ? AND ?", numbers[0], numbers[-1])
            if numbers
            else self._all()
        )
        return map(itemgetter(1, 2, 3, 6), rows)

    def records(self, *, forfeits_only: bool = False) -> Iterator[Record]:
        return map(self._record, self._games("forfeit") if forfeits_only else self._all())

    def record(self, number: int) -> Record | None:
        return next(map(self._record, self._games("number = ?", number)), None)

    def check(self) -> None:
        """Reads the whole file, so that no game is added to a damaged one."""
        if self._database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamageError(self.folder, "its pages disagree")
        for _ in self._all():
            pass

    def check_head(self) -> None:
        if self._database.execute(
            "SELECT seal FROM head WHERE typeof(games) = 'integer'"
        ).fetchall() != [(self._head_seal(),)]:
            raise DamageError(self.folder, "its settings or bots have been altered")

    def _head_seal(self) -> int:
        settings = self._database.execute("SELECT name, json FROM settings ORDER BY rowid")
        bots = self._database.execute("SELECT id, name, kind, source, file_name FROM bots")
        seal = 0
        for value in chain.from_iterable(chain(settings, bots)):
            seal = zlib.crc32(value if isinstance(value, bytes) else ascii(value).encode(), seal)
        return seal

    def _all(self) -> Iterator[tuple[Any, ...]]:
        expected, seen, last = self.count(), 0, 0
        for seen, row in enumerate(self._games("1"), 1):
            if seen == 1:
                expected = self.count()  # as this scan sees it, whatever is being added meanwhile
            if row[0] <= last:
                raise DamageError(self.folder, f"game {row[0]} is out of place")
            last = row[0]
            yield row
        if seen != expected:
            raise DamageError(self.folder, f"it holds {seen} games instead of {expected}")

    def _games(self, condition: str, *values: int) -> Iterator[tuple[Any, ...]]:
        query = f"SELECT * FROM games WHERE {condition} ORDER BY number"
        for row in self._database.execute(query, values):
            try:
                is_sound = _seal(row) == row[12]
            except (TypeError, AttributeError, IndexError, struct.error):
                is_sound = False
            if not is_sound:
                raise DamageError(self.folder, f"game {row[0]} has been altered")
            yield row

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    def _row(self, record: Record) -> tuple[Any, ...]:
        end, players = record.outcome, (self._ids[name] for name in record.players)
        verdict = (end.result.value, end.reason, end.detail, end.forfeit)
        return (record.number, *players, *verdict, end.transcript, *end.seconds, *end.output)

    def _record(self, row: tuple[Any, ...]) -> Record:
        number, first, second, result, reason, detail, forfeit, transcript = row[:8]
        outcome = Outcome(
            Result(result), reason, detail, bool(forfeit), transcript, row[8:10], row[10:12]
        )
        return Record(number, (self.names[first], self.names[second]), outcome)


def _seal(row: Sequence[Any]) -> int:
    numbers = _NUMBERS.pack(row[0], row[1], row[2], row[3], row[6], row[8], row[9])
    parts = (numbers, row[4].encode(), row[5].encode(), row[7], row[10], row[11])
    return zlib.crc32(b"".join(parts))


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """For reading, even while the tournament runs."""
    if folder.name == FILE_NAME:
        folder = folder.parent
    if (folder / FILE_NAME).is_file():
        with _connect(folder / FILE_NAME) as database:
            if not (store := Store(database, folder)).is_blank():
                yield store
                return
    raise InputError(f"{folder}: no tournament is stored here; name the folder given to --out")


@contextmanager
def write_store(folder: Path) -> Iterator[Store]:
    """For one writer at a time. Creates the folder if need be."""
    with ExitStack() as stack:
        stack.enter_context(_lock(folder))
        database = stack.enter_context(_connect(folder / FILE_NAME))
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        stack.callback(_fold_log, database)
        yield Store(database, folder)


def repair_store(folder: Path) -> Path | None:
    """Replaces a damaged store by one with its sound games. Returns where the old one is kept."""
    path, draft = folder / FILE_NAME, folder / "repaired.sqlite"
    with _lock(folder):
        with suppress(DamageError), _connect(path) as database:
            if not (store := Store(database, folder)).is_blank():
                store.check()
            return None
        draft.unlink(missing_ok=True)
        try:
            with _connect(path, lenient=True) as source, _connect(draft) as target:
                damaged, repaired = Store(source, folder), Store(target, folder)
                repaired.begin(damaged.settings, list(damaged.bots()))
                repaired.add(_salvage(damaged, path.stat().st_size // _SMALLEST_GAME))
        except DamageError as error:
            draft.unlink(missing_ok=True)
            raise InputError(
                f"{path} is past repair, as its settings or bots are lost. It is left as it is; "
                "to play again, choose another --out"
            ) from error
        names = (folder / f"damaged-{number}.sqlite" for number in count(1))
        kept = next(name for name in names if not name.exists())
        shutil.copyfile(path, kept)
        with suppress(FileNotFoundError):
            Path(f"{path}-wal").rename(f"{kept}-wal")
        draft.replace(path)
        return kept


def _salvage(store: Store, last: int) -> Iterator[Record]:
    """Asks for each game by itself, since a scan ends at the first bad page."""
    for number in range(1, last + 1):
        with suppress(DamageError, sqlite3.DatabaseError, UnicodeDecodeError):
            if (record := store.record(number)) and record.number == number:
                yield record


def _fold_log(database: sqlite3.Connection) -> None:
    """Leaves one file, which can be copied or read from a read-only disk."""
    try:
        database.execute("PRAGMA busy_timeout = 0")
        database.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError:
        pass  # someone is still reading; the log stays valid


@contextmanager
def _connect(path: Path, *, lenient: bool = False) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            if lenient:
                database.execute("PRAGMA writable_schema = ON")  # opens a file that is cut short
            store = Store(database, path.parent)
            (application,) = database.execute("PRAGMA application_id").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if application != _APPLICATION_ID and not store.is_blank():
                raise InputError(f"{path} is not a kletka tournament")
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format {version}, from a newer kletka; "
                    f"this one reads up to {FORMAT_VERSION}. Upgrade kletka"
                )
            if not store.is_blank():
                store.check_head()
            yield database
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from error
    except UnicodeDecodeError as error:
        if not error.object.startswith(b"malformed database"):  # SQLite's message quotes the file
            raise
        raise DamageError(path.parent, "its list of tables is unreadable") from error


def _explained(error: sqlite3.DatabaseError, path: Path) -> Exception:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return MachineError(f"{path}: the disk is full; make room. {_GO_ON}")
        case sqlite3.SQLITE_IOERR:
            return MachineError(f"{path}: the disk is full, over its quota or failing. {_GO_ON}")
        case sqlite3.SQLITE_READONLY if _is_writable(path) and _is_writable(path.parent):
            return DamageError(path.parent, "its header forbids writing")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return InputError(f"{path}: can't be opened; check its permissions and its folder's")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return MachineError(f"{path}: another program holds it locked. {_GO_ON}")
    return DamageError(path.parent, str(error)[:80])


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        blame = MachineError if error.errno in (errno.ENOSPC, errno.EDQUOT) else InputError
        raise blame(f"{folder}: can't be made a folder ({error.strerror})") from error
    _locks.add(lock)
    try:
        for path in (folder, folder / FILE_NAME):
            if path.exists() and not _is_writable(path):
                raise InputError(f"{path}: can't be written to; allow that, or change --out")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BusyError(f"{folder}: another run is using it; wait for that to end") from None
        yield
    finally:
        _locks.remove(lock)
        os.close(lock)


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=True)


def _drop_inherited_locks() -> None:
    """A worker that is still dying must not hold up the run that resumes."""
    while _locks:
        os.close(_locks.pop())


os.register_at_fork(after_in_child=_drop_inherited_locks)
