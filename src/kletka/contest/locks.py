"""Locks between a contest's processes. The kernel frees them, even after `kill -9`."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from kletka.contest.apps import config


@contextmanager
def lock(name: str, number: int = 0, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether it was got, which it always is with `wait`. Each number is its own lock."""
    file = _file(name)
    # Unlike `flock`, this kind doesn't pass to forked children, who may die a moment later.
    try:
        fcntl.lockf(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB), 1, number)
    except (BlockingIOError, PermissionError):
        is_held = False
    else:
        is_held = True
    try:
        yield is_held
    finally:
        fcntl.lockf(file, fcntl.LOCK_UN, 1, number)


@cache
def _file(name: str) -> int:
    """Never closed, since that would free all of this process's locks in it."""
    folder = config().path("locks")
    folder.mkdir(exist_ok=True)
    return os.open(folder / name, os.O_WRONLY | os.O_CREAT, 0o666)
