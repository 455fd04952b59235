"""Keeps a folder to one writer. The kernel frees the lock, however its holder ends."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kletka.errors import InputError, MachineError

_locks: set[int] = set()


class BusyError(InputError):
    """Another run is writing to this folder."""


@contextmanager
def lock_folder(folder: Path, file_name: str) -> Iterator[None]:
    """In order to write that file in it. Creates the folder if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        blame = MachineError if error.errno in (errno.ENOSPC, errno.EDQUOT) else InputError
        raise blame(f"{folder}: can't be made a folder ({error.strerror})") from error
    _locks.add(lock)
    try:
        for path in (folder, folder / file_name):
            if path.exists() and not is_writable(path):
                raise InputError(f"{path}: can't be written to; allow that, or change --out")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BusyError(f"{folder}: another run is using it; wait for that to end") from None
        yield
    finally:
        _locks.remove(lock)
        os.close(lock)


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=True)


def _drop_inherited_locks() -> None:
    """A worker that is still dying must not hold up the run that resumes."""
    while _locks:
        os.close(_locks.pop())


os.register_at_fork(after_in_child=_drop_inherited_locks)
