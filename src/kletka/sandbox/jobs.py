"""A program that runs once, from its input to its end, as either back end offers it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from kletka.sandbox.hosts.host import Ending
from kletka.sandbox.policy import Policy
from kletka.sandbox.signals import SIGXCPU
from kletka.sandbox.watcher import Excess

if TYPE_CHECKING:
    from kletka.sandbox.kernel.notifications import Call, Listener

TICK = 0.01


class Warden(Protocol):
    """Decides a program's watched calls, which only Linux has."""

    def decide(self, call: "Call", listener: "Listener") -> int | None:
        """0 lets the call go on, an `errno` fails it, and nothing ends the program."""


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    folder: Path
    policy: Policy
    streams: tuple[int, int, int]  # standard input, output and error
    warden: Warden | None = None
    is_python: bool = False  # then the command is code, and its `sys.argv`
    variables: Sequence[str] = ()  # each is NAME=VALUE, beside the usual ones
    is_in_order: Callable[[], bool] = lambda: True  # asked every tick; false ends the program


@dataclass(frozen=True)
class Run:
    ending: Ending
    excess: Excess | None
    was_refused_memory: bool = False  # which matters only if it then failed
    alarm_seconds: float = 0  # from the first timer that it set to its end
    sleep_seconds: float = 0  # past the grace


class Running(Protocol):
    """A program that has been started."""

    is_over: bool  # it has ended, or is to be stopped

    def wait_a_tick(self, *others: Self) -> bool:
        """False as soon as it or one of the others is over."""

    def tick(self, *, may_sleep: bool = False) -> None:
        """Checks its limits. With `may_sleep`, it is waiting for another's work."""

    def is_blocked(self) -> bool:
        """Whether it waits to read or write."""

    def stop(self) -> Run: ...


@dataclass(frozen=True)
class Runner(ABC):
    trusted: bool

    @abstractmethod
    def start(self, job: Job) -> AbstractContextManager[Running]:
        """For programs that run side by side. The caller watches them, as `run` does."""

    def run(self, job: Job) -> Run:
        with self.start(job) as program:
            while program.wait_a_tick():
                program.tick()
            return program.stop()


def excess_at_the_end(ending: Ending, allowed: Policy) -> Excess | None:
    if allowed.resident and ending.peak_memory > allowed.resident:
        return Excess.MEMORY
    if ending.seconds > allowed.seconds or ending.status == -SIGXCPU:
        return Excess.TIME
    return None
