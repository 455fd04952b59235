"""Files and pipes that serve as a program's standard streams, on any system."""

import os
import sys
import tempfile
from contextlib import suppress

from kletka.sandbox.backend import IS_PORTABLE

if sys.platform == "win32":
    import _winapi
    import msvcrt
if not IS_PORTABLE:
    import fcntl

    from kletka.sandbox.kernel.descriptors import memfd_create

PIPE_SIZE = 1 << 20


def nameless_file() -> int:
    """A descriptor, which the caller closes."""
    if not IS_PORTABLE:
        return memfd_create(b"stream")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def read_at(file: int, size: int, offset: int) -> bytes:
    """On Windows, nobody may write to it meanwhile."""
    if sys.platform != "win32":
        return os.pread(file, size, offset)
    position = os.lseek(file, 0, os.SEEK_CUR)
    os.lseek(file, offset, os.SEEK_SET)
    content = os.read(file, size)
    os.lseek(file, position, os.SEEK_SET)
    return content


def large_pipe() -> tuple[int, int]:
    if sys.platform == "win32":
        reading, writing = _winapi.CreatePipe(None, PIPE_SIZE)
        return msvcrt.open_osfhandle(reading, 0), msvcrt.open_osfhandle(writing, 0)
    reading, writing = os.pipe()
    if not IS_PORTABLE:
        with suppress(PermissionError):  # the usual 64 KB is only slower
            fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_SIZE)
    return reading, writing


def read_waiting(pipe: int) -> bytes:
    """What the pipe holds now, which may be nothing."""
    with suppress(BlockingIOError, BrokenPipeError):
        if sys.platform != "win32":
            os.set_blocking(pipe, False)
        elif not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0]:
            return b""
        return os.read(pipe, PIPE_SIZE)
    return b""
