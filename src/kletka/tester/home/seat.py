"""A bot in a thread, which the referee takes for a sandbox's `Process`.

The referee and the two bots run strictly in turn. So the process's CPU time tells each one's, and a
stop at a breakpoint costs none.
"""

import math
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NoReturn

from kletka.messages import Message
from kletka.sandbox.faults import LATE, Forfeit

_TICK = 0.05
_OUTPUT = sys.stdout  # the referee redirects what a game's own code prints
_sent: list[bytes] = []  # by the one bot that is running


def reply(line: str) -> None:
    """This and `fail` replace the functions with which a host writes to its pipe."""
    _sent.append(line.encode(errors="replace"))


def fail(reason: str, message: Message) -> NoReturn:
    raise Forfeit(reason, message)


class GameOver(BaseException):
    """Ends a host that waits for another request."""


class HomeSeat:
    was_unwatched, seconds_asleep = False, 0.0

    def __init__(self, host: Callable[[Iterator[str]], object], seconds: float | None) -> None:
        """With `seconds` None, the bot's time isn't counted."""
        self._host, self._limit = host, seconds
        self._requests: SimpleQueue[list[str] | None] = SimpleQueue()
        self._pauses: SimpleQueue[BaseException | None] = SimpleQueue()
        self._unsent: list[str] = []
        self._replies: deque[bytes] = deque()
        self._random_state = random.getstate()
        self.seconds = self._clock_started = self._resumed = 0.0
        self.is_running = False  # afterwards, only if it ran out of time

    # For the bot's thread

    def run(self) -> None:
        try:
            self._host(self._lines())
        except GameOver:
            pass
        except Forfeit as forfeit:
            self._pauses.put(forfeit)

    def _lines(self) -> Iterator[str]:
        while (lines := self._requests.get()) is not None:
            yield from lines
            self._pauses.put(None)
        raise GameOver

    # For the referee's

    def ask(self, request: bytes) -> bytes:
        self.send(request)
        return self.receive(math.inf) or b""

    def send(self, lines: bytes) -> None:
        self._unsent += lines.decode().split("\n")[:-1]

    def receive(self, seconds: float) -> bytes | None:
        if not self._replies:
            output, sys.stdout = sys.stdout, _OUTPUT
            try:
                self._let_run(seconds)
            finally:
                sys.stdout = output
        return self._replies.popleft() if self._replies else None

    def _let_run(self, seconds: float) -> None:
        """Until it wants another request, or `elapsed()` is past `seconds`."""
        if not self.is_running:
            random.setstate(self._random_state)  # as if it had the module to itself
            self._resumed, self.is_running = time.process_time() - self.seconds, True
            self._requests.put(self._unsent)
            self._unsent = []
        fault = None
        while self.is_running and self.elapsed() <= seconds:
            with suppress(Empty):
                fault, self.is_running = self._pauses.get(timeout=_TICK), False
            if self._limit is not None:
                self.seconds = time.process_time() - self._resumed
                if self.seconds > self._limit:
                    raise Forfeit("time", LATE(seconds=self._limit))
        if fault:
            raise fault
        if not self.is_running:
            self._random_state = random.getstate()
            self._replies += _sent
            _sent.clear()

    def start_clock(self) -> None:
        self._clock_started = self.seconds

    def elapsed(self) -> float:
        return self.seconds - self._clock_started

    def await_idle(self, seconds: float) -> None:
        """It reads what it was sent along with its next request."""

    def mark(self, move: int) -> None:
        """What it prints goes straight to the terminal."""

    def close(self) -> tuple[float, bytes]:
        self._requests.put(None)
        return self.seconds, b""
