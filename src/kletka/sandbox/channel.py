# cython: annotation_typing=False, infer_types=True
"""The pipes to a bot and its CPU clock: all that is touched on every move."""

import os

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.kletka.sandbox import channel_calls as c
from cython.cimports.libc.string import memmove


class Channel:
    buffer: bytes
    filled: int
    clock: int
    cut: bool  # whether the buffer starts within a line whose beginning was delivered
    received: int
    progressed: bool  # whether the last wait brought any bytes

    def __init__(self, requests: int, replies: int, pid: int, born: float) -> None:
        self.born = born
        os.set_blocking(requests, False)
        self.unsent = bytearray()  # what the pipe had no room for
        self.requests, self.replies = requests, replies
        if c.clock_getcpuclockid(pid, cython.address(self.clock)):
            raise OSError(f"no CPU clock for process {pid}")

    def send(self, line: bytes) -> None:
        """Never waits. What became of a bot that has gone shows when its reply is read."""
        written = 0 if self.unsent else self._write(line, len(line))
        if written < len(line):
            self.unsent += line[written:]

    def _write(self, data: bytes | bytearray, size: int) -> int:
        written: int = c.write(self.requests, data, size)
        return written if written >= 0 else 0 if c.errno == c.EAGAIN else size

    def receive(self) -> bytes | None:
        """The next line that isn't empty, cut to the buffer's size; None if it takes over a tick.

        A line ends with LF, CR or both. Raises EOFError if no more will come.
        """
        line = self._take_line()
        if line is not None:
            return line
        if self.unsent:
            del self.unsent[: self._write(self.unsent, len(self.unsent))]
        is_timed: bool = not self.unsent and c.can_time_reads()
        self.progressed = (is_timed or self._wait()) and self._fill(is_timed)
        return self._take_line()

    def _take_line(self) -> bytes | None:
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

    def _fill(self, is_timed: bool) -> bool:
        free, room = (
            cython.address(self.buffer[self.filled]),
            cython.sizeof(self.buffer) - self.filled,
        )
        with cython.nogil:
            size = (
                c.timed_read(self.replies, free, room)
                if is_timed
                else c.read(self.replies, free, room)
            )
        PyErr_CheckSignals()
        if size == 0:
            raise EOFError
        self.filled += max(size, 0)
        self.received += max(size, 0)
        return bool(size > 0)

    def _wait(self) -> bool:
        waiting = cython.declare(c.pollfd[2])
        waiting[0].fd, waiting[0].events = self.replies, c.POLLIN
        waiting[0].revents = 0
        waiting[1].fd, waiting[1].events = self.requests if self.unsent else -1, c.POLLOUT
        with cython.nogil:
            c.poll(waiting, 2, c.TICK_NANOSECONDS // 1_000_000)
        PyErr_CheckSignals()
        return bool(waiting[0].revents)

    def cpu_seconds(self) -> float:
        return _read_clock(self.clock)

    def age(self) -> float:
        """Wall seconds since the process began, or a little more."""
        return _read_clock(c.CLOCK_MONOTONIC) - self.born


def _read_clock(clock: int) -> float:
    now = cython.declare(c.timespec)
    if c.clock_gettime(clock, cython.address(now)):
        raise ProcessLookupError("a bot's process has vanished")
    seconds: float = now.tv_sec + now.tv_nsec * 1e-9
    return seconds
