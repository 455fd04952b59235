"""Locks between a contest's processes. The kernel frees them, even after `kill -9`."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from kletka.contest.apps import config


@contextmanager
def lock(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether it was got, which it always is with `wait`."""
    folder = config().path("locks")
    folder.mkdir(exist_ok=True)
    with (folder / name).open("w") as file:
        # Unlike `flock`, this kind doesn't pass to forked children, who may die a moment later.
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except (BlockingIOError, PermissionError):
            is_held = False
        else:
            is_held = True
        yield is_held
