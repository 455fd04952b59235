"""Samples a running process once a tick, and tells when it has passed a limit."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple, Protocol

from kletka.errors import MachineError
from kletka.sandbox import policy
from kletka.sandbox.hosts.host import Ending
from kletka.sandbox.policy import Policy

# A process that neither runs nor sleeps for this long is waiting for a broken disk, or the like.
_STUCK_SECONDS = 120
_START_SECONDS = 0.2  # most runs end sooner, and aren't worth a look at each of their threads


class Excess(Enum):
    TIME = auto()
    SLEEP = auto()
    MEMORY = auto()
    THREADS = auto()


class Vitals(NamedTuple):
    has_ended: bool
    seconds: float  # of CPU time, to the kernel's tick
    threads: int
    address_space: int
    resident: int


class Watched(Protocol):
    def vitals(self) -> Vitals: ...

    def is_asleep(self) -> bool: ...

    def threads(self) -> Iterator[tuple[int, str]]:
        """The number and name of each, from the oldest."""

    def thread_seconds(self, thread: int) -> float:
        """Of CPU time; 0 once the thread has ended."""


class Watcher:
    """Time is counted in ticks, not by the wall, so a stop of the watcher costs a process none."""

    def __init__(self, process: Watched, allowed: Policy) -> None:
        self._process, self._allowed = process, allowed
        self._cpu_seconds = self._stuck = self.asleep = self._earlier_games = 0.0
        self.free_seconds = 0.0  # of CPU time, in its runtime's own threads
        self._free_threads: dict[str, int] = {}
        self._thread_seconds: dict[int, float] = {}

    def start_again(self, cpu_seconds: float) -> None:
        """For the next game of a process that has been charged this much."""
        self._earlier_games, self.asleep = cpu_seconds, 0.0

    def tick(self, seconds: float) -> Excess | None:
        """For each stretch of time in which we waited for the process."""
        before = self._cpu_seconds
        if excess := self.excess():
            return excess
        if self._process.is_asleep():
            self.asleep += seconds
        else:
            self._stuck = self._stuck + seconds if self._cpu_seconds == before else 0
        if self._stuck > _STUCK_SECONDS:
            raise MachineError(f"a program has had no turn on a core for {_STUCK_SECONDS} s")
        return Excess.SLEEP if self.asleep > self._allowed.sleep_seconds else None

    def excess(self) -> Excess | None:
        allowed, now = self._allowed, self._process.vitals()
        self._cpu_seconds = now.seconds
        if allowed.resident and now.resident > allowed.resident:
            return Excess.MEMORY
        if allowed.runtime.threads and now.seconds > min(_START_SECONDS, allowed.seconds / 2):
            self._count_free_seconds()
        if now.seconds - self.free_seconds - self._earlier_games > allowed.seconds:
            return Excess.TIME
        return Excess.THREADS if now.threads > policy.THREAD_LIMIT else None

    def charged(self, ending: Ending) -> Ending:
        """Without the time of its runtime's own threads."""
        if not self.free_seconds:
            return ending
        return replace(ending, seconds=max(ending.seconds - self.free_seconds, 0))

    def _count_free_seconds(self) -> None:
        """A program can give its threads any name, but the runtime's have had theirs first."""
        names, used = self._allowed.runtime.threads, self._thread_seconds
        if len(self._free_threads) < len(names):
            for thread, name in self._process.threads():
                if name in names:
                    self._free_threads.setdefault(name, thread)
        for thread in self._free_threads.values():
            used[thread] = max(used.get(thread, 0), self._process.thread_seconds(thread))
        self.free_seconds = min(sum(used.values()), self._allowed.seconds)
