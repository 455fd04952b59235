"""Files in memory, which stand for a program's standard streams."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from kletka.sandbox.kernel.descriptors import memfd_create
from kletka.text import decode

_TAIL = 8000


@contextmanager
def memory_file(content: bytes = b"") -> Iterator[int]:
    with os.fdopen(memfd_create(b"stream"), "w+b") as file:
        file.write(content)
        file.seek(0)
        yield file.fileno()


def size_of(stream: int) -> int:
    return os.fstat(stream).st_size


def tail_of(stream: int, size: int = _TAIL) -> str:
    return decode(os.pread(stream, size, max(size_of(stream) - size, 0)))
