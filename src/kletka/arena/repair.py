"""Saves what is sound in a damaged store."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from kletka.arena.folder_lock import lock_folder
from kletka.arena.store import FILE_NAME, DamageError, Store, connect
from kletka.errors import InputError
from kletka.game.outcome import Record
from kletka.translation import gettext as _

_SMALLEST_GAME = 24  # bytes


def repair_store(folder: Path) -> Path | None:
    """Replaces a damaged store by one with its sound games. Returns where the old one is kept."""
    path, draft = folder / FILE_NAME, folder / "repaired.sqlite"
    with lock_folder(folder, FILE_NAME):
        with suppress(DamageError), connect(path) as database:
            if not (store := Store(database, folder)).is_blank():
                store.check()
            return None
        draft.unlink(missing_ok=True)
        try:
            with connect(path, lenient=True) as source, connect(draft) as target:
                damaged, repaired = Store(source, folder), Store(target, folder)
                repaired.begin(damaged.settings, list(damaged.bots()))
                repaired.add(_salvage(damaged, path.stat().st_size // _SMALLEST_GAME))
        except DamageError as error:
            draft.unlink(missing_ok=True)
            raise InputError(
                _(
                    "{path} is past repair, as its settings or bots are lost. It is left as it "
                    "is; to play again, choose another --out"
                ).format(path=path)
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
