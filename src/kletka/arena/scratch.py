"""A home for a tournament that was given no folder, so that it too can be resumed and replayed."""

import hashlib
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from kletka.arena.folder_lock import LOCK_FILE, BusyError, lock_folder
from kletka.arena.store import FILE_NAME, DamageError, Store, write_store
from kletka.arena.tournament import Plan, Tournament
from kletka.cache import cache_folder
from kletka.errors import InputError

KEPT_DAYS = 7


@contextmanager
def scratch_store(plan: Plan, *, resume: bool = True) -> Iterator[Store]:
    """The store of the last run of the same plan if that is unfinished, or else a blank one."""
    runs = cache_folder("runs")
    _prune(runs)
    digest = hashlib.sha256(repr((plan.settings(), plan.bots)).encode()).hexdigest()[:8]
    attempts = (folder.name.partition("-")[2] for folder in runs.glob(f"{digest}-*"))
    for attempt in count(max(map(int, filter(str.isdecimal, attempts)), default=1)):
        with ExitStack() as stack:
            try:
                store = stack.enter_context(write_store(runs / f"{digest}-{attempt}"))
            except (BusyError, DamageError):
                continue
            is_unused = store.is_blank() or not store.count()
            if is_unused or (resume and not Tournament(plan, store).is_finished()):
                yield store
                return


def _prune(runs: Path) -> None:
    for folder in runs.iterdir():
        with suppress(OSError, InputError):
            if folder.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                with lock_folder(folder, FILE_NAME):
                    shutil.rmtree(folder, ignore_errors=True)
                if sys.platform == "win32":  # which deletes no file that is open
                    (folder / LOCK_FILE).unlink()
                    folder.rmdir()
