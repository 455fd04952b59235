"""Two system calls that `os` lacks where Python was built for old systems, as conda's and uv's."""

import ctypes
import os

_PIDFD_OPEN = 434  # the same on every architecture
_CLOSE_ON_EXEC = 1

_libc = ctypes.CDLL(None, use_errno=True)


def memfd_create(name: bytes) -> int:
    """A new file in memory."""
    return _checked(_libc.memfd_create(name, _CLOSE_ON_EXEC))


def pidfd_open(pid: int) -> int:
    """A descriptor that becomes readable when the process ends."""
    return _checked(_libc.syscall(*map(ctypes.c_long, (_PIDFD_OPEN, pid, 0))))


def _checked(descriptor: int) -> int:
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor
