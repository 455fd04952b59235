"""Files in memory, which stand for a program's standard streams."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from kletka.sandbox.streams import nameless_file, read_at
from kletka.text import decode

_TAIL = 8000


@contextmanager
def memory_file(content: bytes = b"") -> Iterator[int]:
    with os.fdopen(nameless_file(), "w+b") as file:
        file.write(content)
        file.seek(0)
        yield file.fileno()


def size_of(stream: int) -> int:
    return os.fstat(stream).st_size


def tail_of(stream: int, size: int = _TAIL) -> str:
    return decode(read_at(stream, size, max(size_of(stream) - size, 0)))
