# cython: annotation_typing=False, infer_types=True, auto_pickle=False
"""A bot's channel on Linux, which takes one system call to send and one to receive."""

import os

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.kletka.sandbox.hosts import pipe_calls as c

if not cython.compiled:
    from kletka.sandbox.channel import Channel


class Pipes(Channel):
    clock: int

    def __init__(self, requests: int, replies: int, pid: int, born: float) -> None:
        Channel.__init__(self, born)
        os.set_blocking(requests, False)
        self.requests, self.replies = requests, replies
        if c.clock_getcpuclockid(pid, cython.address(self.clock)):
            raise OSError(f"no CPU clock for process {pid}")

    def send(self, line: bytes) -> None:
        written = 0 if self.unsent else self._write(line, len(line))
        if written < len(line):
            self.unsent += line[written:]

    def _write(self, data: bytes | bytearray, size: int) -> int:
        written: int = c.write(self.requests, data, size)
        return written if written >= 0 else 0 if c.errno == c.EAGAIN else size

    def receive(self) -> bytes | None:
        line = self.take_line()
        if line is not None:
            return line
        if self.unsent:
            del self.unsent[: self._write(self.unsent, len(self.unsent))]
        is_timed: bool = not self.unsent and c.can_time_reads()
        self.progressed = (is_timed or self._wait()) and self._fill(is_timed)
        return self.take_line()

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
        return _read_clock(c.CLOCK_MONOTONIC) - self.born


def _read_clock(clock: int) -> float:
    now = cython.declare(c.timespec)
    if c.clock_gettime(clock, cython.address(now)):
        raise ProcessLookupError("a bot's process has vanished")
    seconds: float = now.tv_sec + now.tv_nsec * 1e-9
    return seconds
