"""A tournament's one SQLite file: its settings, its bots' sources and its games.

SQLite notices damage only to its own structure, so each game carries a CRC-32 in `seal`, and the
settings and bots have one together. A running count of the games shows if any has gone.
"""

import json
import sqlite3
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any

from kletka.arena import stored_faults
from kletka.arena.folder_lock import is_writable, lock_folder
from kletka.errors import InputError, MachineError
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Outcome, Record
from kletka.game.result import Result
from kletka.translation import gettext

FILE_NAME = "tournament.sqlite"
FORMAT_VERSION = 2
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
        first_output BLOB NOT NULL, second_output BLOB NOT NULL, seal INTEGER NOT NULL,
        faults TEXT NOT NULL)""",
    "CREATE TABLE head (seal INTEGER NOT NULL, games INTEGER NOT NULL)",
    "CREATE TRIGGER added AFTER INSERT ON games BEGIN UPDATE head SET games = games + 1; END",
    "CREATE TRIGGER dropped AFTER DELETE ON games BEGIN UPDATE head SET games = games - 1; END",
)
_NUMBERS = struct.Struct("<qiibbdd")


class DamageError(InputError):
    def __init__(self, folder: Path, cause: object) -> None:
        super().__init__(
            gettext(
                "{path} is damaged ({cause}). Add --repair to the command that made it, "
                "to keep the sound games and play the others again"
            ).format(path=folder / FILE_NAME, cause=cause)
        )


class Store:
    def __init__(
        self, database: sqlite3.Connection, folder: Path, *, is_public: bool = False
    ) -> None:
        self._database, self.folder, self._is_public = database, folder, is_public

    def public(self) -> "Store":
        """Reads the games without the bots' output, and without the words of their faults."""
        return Store(self._database, self.folder, is_public=True)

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
                (
                    (i, bot.name, bot.language_key or bot.kind, bot.source, bot.file_name)
                    for i, bot in enumerate(bots)
                ),
            )
            database.execute("INSERT INTO head VALUES (?, 0)", (self._head_checksum(),))

    def add(self, records: Iterable[Record]) -> None:
        with self._database as database:
            if self._is_format_1():
                database.execute("BEGIN")
                database.execute("ALTER TABLE games ADD faults TEXT NOT NULL DEFAULT ''")
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            database.executemany(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                map(self._row, records),
            )

    def _is_format_1(self) -> bool:
        """It lacks the column `faults`, which is added with the first new game."""
        return bool(self._database.execute("PRAGMA user_version").fetchone() == (1,))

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
        for name, kind, source, file in rows:
            if kind in list(Kind):
                yield Bot(name, Kind(kind), source, file)
            else:
                yield Bot(name, Kind.PROGRAM, source, file, language_key=kind)

    def count(self) -> int:
        return int(self._database.execute("SELECT games FROM head").fetchone()[0])

    def numbers(self) -> Iterator[int]:
        return (number for (number,) in self._database.execute("SELECT number FROM games"))

    def results(self, numbers: range | None = None) -> Iterator[tuple[int, int, int, bool]]:
        """For each game: the two bots' places in `names`, the `Result`, and whether a forfeit."""
        span = ("WHERE number BETWEEN ? AND ?", numbers[0], numbers[-1]) if numbers else ("",)
        return map(itemgetter(1, 2, 3, 6), self._games(*span))

    def records(self, *, forfeits_only: bool = False) -> Iterator[Record]:
        return map(self._record, self._games("WHERE forfeit" if forfeits_only else ""))

    def record(self, number: int) -> Record | None:
        return next(map(self._record, self._games("WHERE number = ?", number)), None)

    def check(self) -> None:
        """Reads the whole file, so that no game is added to a damaged one."""
        if self._database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamageError(self.folder, gettext("its pages disagree"))
        for _ in self._games():
            pass

    def check_head(self) -> None:
        if self._database.execute(
            "SELECT seal FROM head WHERE typeof(games) = 'integer'"
        ).fetchall() != [(self._head_checksum(),)]:
            raise DamageError(self.folder, gettext("its settings or bots have been altered"))

    def _head_checksum(self) -> int:
        settings = self._database.execute("SELECT name, json FROM settings ORDER BY rowid")
        bots = self._database.execute("SELECT id, name, kind, source, file_name FROM bots")
        checksum = 0
        for value in chain.from_iterable(chain(settings, bots)):
            content = value if isinstance(value, bytes) else ascii(value).encode()
            checksum = zlib.crc32(content, checksum)
        return checksum

    def _games(self, where: str = "", *values: int) -> Iterator[tuple[Any, ...]]:
        """Rows in schedule order, each of them checked."""
        seen, last = 0, 0
        # While this query is open, the next sees the same games, whatever is being added meanwhile.
        with closing(self._database.execute("SELECT games FROM head")) as head:
            columns = "*, ''" if self._is_format_1() else "*"
            query = f"SELECT {columns} FROM games {where} ORDER BY number"
            rows = self._database.execute(query, values)
            (expected,) = head.fetchone()
        for row in rows:
            try:
                is_sound = _checksum(row) == row[12]
            except (TypeError, ValueError, struct.error):
                is_sound = False
            if not is_sound or row[0] <= last:
                misplaced = gettext("game {game} is out of place")
                cause = misplaced if is_sound else gettext("game {game} has been altered")
                raise DamageError(self.folder, cause.format(game=row[0]))
            seen, last = seen + 1, row[0]
            yield row
        if not where and seen != expected:
            cause = gettext("it holds {seen} games instead of {expected}")
            raise DamageError(self.folder, cause.format(seen=seen, expected=expected))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    def _row(self, record: Record) -> tuple[Any, ...]:
        end, players = record.outcome, (self._ids[name] for name in record.players)
        faults = stored_faults.pack(end)
        # The English is for those who read the file by other means.
        ending = (end.result.value, end.reason, faults and record.detail.text("en"), end.forfeit)
        row = (record.number, *players, *ending, end.transcript, *end.seconds, *end.output)
        return (*row, _checksum((*row, None, faults)), faults)

    def _record(self, row: tuple[Any, ...]) -> Record:
        number, first, second, result, reason, detail, forfeit, transcript = row[:8]
        players, result = (self.names[first], self.names[second]), Result(result)
        faults, note = (
            stored_faults.unpack(row[13])
            if row[13]
            else stored_faults.from_format_1(players, result, reason, detail, forfeit)
        )
        outcome = Outcome(result, reason, transcript, row[8:10], row[10:12], faults, note)
        return Record(number, players, outcome.seen_by(None) if self._is_public else outcome)


def _checksum(row: Sequence[Any]) -> int:
    """Of all the row but the checksum itself. Standings wait for a million of these."""
    number, first, second, result, reason, detail, forfeit, moves, t1, t2, out1, out2, _, faults = (
        row
    )
    numbers = _NUMBERS.pack(number, first, second, result, forfeit, t1, t2)
    return zlib.crc32(b"".join((numbers, str.encode(reason + detail + faults), moves, out1, out2)))


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """For reading, even while the tournament runs."""
    if folder.name == FILE_NAME:
        folder = folder.parent
    if (folder / FILE_NAME).is_file():
        with connect(folder / FILE_NAME) as database:
            if not (store := Store(database, folder)).is_blank():
                yield store
                return
    raise InputError(
        gettext("{folder}: no tournament is stored here; name the folder given to --out").format(
            folder=folder
        )
    )


@contextmanager
def write_store(folder: Path) -> Iterator[Store]:
    """For one writer at a time. Creates the folder if need be."""
    with ExitStack() as stack:
        stack.enter_context(lock_folder(folder, FILE_NAME))
        database = stack.enter_context(connect(folder / FILE_NAME))
        database.execute("PRAGMA journal_mode = WAL").fetchall()  # which raises a failed write
        database.execute("PRAGMA synchronous = NORMAL")
        stack.callback(_fold_log, database)
        yield Store(database, folder)


def _fold_log(database: sqlite3.Connection) -> None:
    """Leaves one file, which can be copied or read from a read-only disk."""
    try:
        database.execute("PRAGMA busy_timeout = 0")
        database.execute("PRAGMA journal_mode = DELETE").fetchall()
    except sqlite3.OperationalError:
        pass  # someone is still reading; the log stays valid


@contextmanager
def connect(path: Path, *, lenient: bool = False) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            if lenient:
                database.execute("PRAGMA writable_schema = ON")  # opens a file that is cut short
            store = Store(database, path.parent)
            (application,) = database.execute("PRAGMA application_id").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if application != _APPLICATION_ID and not store.is_blank():
                raise InputError(gettext("{path} is not a kletka tournament").format(path=path))
            if version > FORMAT_VERSION:
                raise InputError(
                    gettext(
                        "{path} has format {version}, from a newer kletka; this one reads up to "
                        "{format_version}. Upgrade kletka"
                    ).format(path=path, version=version, format_version=FORMAT_VERSION)
                )
            if not store.is_blank():
                store.check_head()
            yield database
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from error
    except UnicodeDecodeError as error:
        if not error.object.startswith(b"malformed database"):  # SQLite's message quotes the file
            raise
        raise DamageError(path.parent, gettext("its list of tables is unreadable")) from error


def _explained(error: sqlite3.DatabaseError, path: Path) -> Exception:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return _interrupted(path, gettext("the disk is full; make room"))
        case sqlite3.SQLITE_IOERR:
            return _interrupted(path, gettext("the disk is full, over its quota or failing"))
        case sqlite3.SQLITE_READONLY if is_writable(path) and is_writable(path.parent):
            return DamageError(path.parent, gettext("its header forbids writing"))
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return InputError(
                gettext("{path}: can't be opened; check its permissions and its folder's").format(
                    path=path
                )
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return _interrupted(path, gettext("another program holds it locked"))
    return DamageError(path.parent, str(error)[:80])


def _interrupted(path: Path, cause: str) -> MachineError:
    advice = gettext("The games stored so far are safe, and the same command goes on from them")
    return MachineError(f"{path}: {cause}. {advice}")
