# cython: annotation_typing=False, infer_types=True, auto_pickle=False
"""The pipes to a bot and its clocks: all that is touched on every move.

Each back end has a subclass. This class splits what has been read into lines.
"""

import time

import cython
from cython.cimports.libc.string import memcpy, memmove


class Channel:
    buffer: bytes
    filled: int
    cut: bool  # whether the buffer starts within a line whose beginning was delivered
    received: int
    progressed: bool  # whether the last wait brought any bytes

    def __init__(self, born: float) -> None:
        self.born = born
        self.unsent = bytearray()  # what the pipe had no room for

    def send(self, line: bytes) -> None:
        """Never waits. What became of a bot that has gone shows when its reply is read."""
        raise NotImplementedError

    def receive(self) -> bytes | None:
        """As `take_line`, but waits up to a tick. Raises EOFError if no more will come."""
        raise NotImplementedError

    def cpu_seconds(self) -> float:
        raise NotImplementedError

    def age(self) -> float:
        """Wall seconds since the process began, or a little more."""
        return time.monotonic() - self.born

    def add(self, data: bytes) -> bytes:
        """Returns what the buffer has no room for."""
        size = min(len(data), cython.sizeof(self.buffer) - self.filled)
        memcpy(cython.address(self.buffer[self.filled]), cython.cast(cython.p_char, data), size)
        self.filled += size
        self.received += size
        return data[size:]

    def take_line(self) -> bytes | None:
        """The next line that isn't empty, cut to the buffer's size. It ends with LF, CR or both."""
        start, line = 0, None
        for end in range(self.filled):
            if self.buffer[end] == 10 or self.buffer[end] == 13:
                if end > start and not self.cut:
                    line = self.buffer[start:end]
                start, self.cut = end + 1, False
                if line is not None:
                    break
        if start == 0 and self.filled == cython.sizeof(self.buffer):
            line = None if self.cut else self.buffer[: self.filled]
            start, self.cut = self.filled, True
        self.filled -= start
        memmove(self.buffer, cython.address(self.buffer[start]), self.filled)
        return line
