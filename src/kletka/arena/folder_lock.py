"""Keeps a folder to one writer. The kernel frees the lock, however its holder ends."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kletka.errors import InputError, MachineError
from kletka.translation import gettext as _

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

# NFS tells other machines only of a lock on a file that is open for writing.
LOCK_FILE = ".lock"

_locks: set[int] = set()


class BusyError(InputError):
    """Another run is writing to this folder."""


@contextmanager
def lock_folder(folder: Path, file_name: str) -> Iterator[None]:
    """In order to write that file in it. Creates the folder if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in (folder, folder / file_name, folder / LOCK_FILE):
            if path.exists() and not is_writable(path):
                raise InputError(
                    _("{path}: can't be written to; allow that, or change --out").format(path=path)
                )
        lock = os.open(folder / LOCK_FILE, os.O_WRONLY | os.O_CREAT, 0o666)
    except OSError as error:
        blame = MachineError if error.errno in (errno.ENOSPC, errno.EDQUOT) else InputError
        raise blame(
            _("{folder}: can't be made a folder ({strerror})").format(
                folder=folder, strerror=error.strerror
            )
        ) from error
    _locks.add(lock)
    try:
        try:
            _lock(lock)
        except (BlockingIOError, PermissionError):  # the latter on Windows
            raise BusyError(
                _("{folder}: another run is using it; wait for that to end").format(folder=folder)
            ) from None
        except OSError as error:
            problem = _("{folder}: its disk gives no locks ({cause}); choose --out on a local one")
            raise MachineError(problem.format(folder=folder, cause=error.strerror)) from error
        yield
    finally:
        _locks.remove(lock)
        os.close(lock)


def _lock(file: int) -> None:
    if sys.platform == "win32":
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _drop_inherited_locks() -> None:
    """A worker that is still dying must not hold up the run that resumes."""
    while _locks:
        os.close(_locks.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_drop_inherited_locks)
