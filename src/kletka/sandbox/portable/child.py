"""A bot's process, started afresh. It talks through its standard input and output."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace

from kletka.sandbox.channel import Channel
from kletka.sandbox.hosts.host import Ending, Launch
from kletka.sandbox.portable.program import Program
from kletka.sandbox.streams import nameless_file, read_at

_TICK = 0.02
_CHUNK_SIZE, _CHUNK_LIMIT = 1 << 16, 16


class Child(Program):
    """A launch without a host has a whole program in its payload, as `launcher.cpp` reads it."""

    def __init__(self, launch: Launch) -> None:
        folder, *words = os.fsdecode(launch.payload).split("\0")
        arguments, variables = ([word[1:] for word in words if word[0] == mark] for mark in ":=")
        born = time.monotonic()
        with ExitStack() as theirs, ExitStack() as ours:
            (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
            self.output = nameless_file()
            streams = their_requests, their_replies, self.output
            for descriptor in streams[:2]:
                theirs.callback(os.close, descriptor)
            for descriptor in (requests, replies, self.output):
                ours.callback(os.close, descriptor)
            self._starting_seconds: float | None = None if launch.host else 0.0
            if launch.host:
                super().__init__(launch.host, None, (), streams, launch.policy)
            else:
                super().__init__(arguments, folder, variables, streams, launch.policy)
            ours.pop_all()
        self.channel = _Pipes(requests, replies, self, born)
        if launch.host:
            self.channel.send(launch.payload + b"\n")
        else:
            self.channel.add(b"+\n")
        _in_thread(self.channel.read_replies, self._read_start if launch.host else None)
        _in_thread(self.channel.write_requests)

    def _read_start(self, line: bytes) -> None:
        """A host's first line is the CPU time that its own start took; see `inside.py`."""
        try:
            self._starting_seconds = float(line)
        except ValueError:
            with suppress(OSError):  # it has been closed meanwhile
                self.channel.complain(read_at(self.output, 2000, 0))

    def seconds(self) -> float:
        return self._charged(super().seconds())

    def stop(self) -> Ending:
        ending = super().stop()
        return replace(ending, seconds=self._charged(ending.seconds))

    def _charged(self, seconds: float) -> float:
        return 0.0 if self._starting_seconds is None else max(seconds - self._starting_seconds, 0)

    def close(self) -> None:
        self.channel.close()
        os.close(self.output)

    def pause(self) -> None:
        """It has no need to: the system gives it and its opponent any free cores."""

    resume = give_way = follow = pause


class _Pipes(Channel):
    """Windows can't wait on a pipe with a timeout, so a thread serves each, and closes it."""

    def __init__(self, requests: int, replies: int, program: Program, born: float) -> None:
        super().__init__(born)
        self._requests, self._replies, self._program = requests, replies, program
        self._chunks: queue.Queue[bytes] = queue.Queue(_CHUNK_LIMIT)  # an empty one is the last
        self._unsplit, self._has_ended, self._is_closed = b"", False, False
        self._changed = threading.Condition()  # guards `unsent` and `_is_closed`

    def send(self, line: bytes) -> None:
        with self._changed:
            self.unsent.extend(line)
            self._changed.notify()

    def receive(self) -> bytes | None:
        if (line := self.take_line()) is not None:
            return line
        if not (self._unsplit or self._has_ended):
            with suppress(queue.Empty):
                self._unsplit = self._chunks.get(timeout=_TICK)
                self._has_ended = not self._unsplit
        if self._has_ended:
            raise EOFError
        self.progressed = bool(self._unsplit)
        self._unsplit = self.add(self._unsplit)
        return self.take_line()

    def cpu_seconds(self) -> float:
        return self._program.seconds()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        while not self._chunks.empty():  # or the reader could wait for room for ever
            self._chunks.get()

    def complain(self, text: bytes) -> None:
        """In place of the first reply."""
        self._chunks.put(b" ".join(text.split()) + b"\n")

    def read_replies(self, take_first_line: Callable[[bytes], None] | None) -> None:
        with os.fdopen(self._replies, "rb") as pipe:
            if take_first_line:
                take_first_line(pipe.readline(100))
            while not self._is_closed:
                self._chunks.put(chunk := pipe.read1(_CHUNK_SIZE))
                if not chunk:
                    return

    def write_requests(self) -> None:
        with os.fdopen(self._requests, "wb", buffering=0) as pipe:
            while chunk := self._next_chunk():
                written = len(chunk)
                with suppress(OSError):  # the bot has gone
                    written = pipe.write(chunk)
                with self._changed:
                    del self.unsent[:written]

    def _next_chunk(self) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self.unsent or self._is_closed)
            return b"" if self._is_closed else bytes(self.unsent[:_CHUNK_SIZE])


def _in_thread(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()
