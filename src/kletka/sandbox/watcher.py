"""Samples a running process once a tick, and tells when it has passed a limit."""

from enum import Enum, auto

from kletka.errors import MachineError
from kletka.sandbox import policy
from kletka.sandbox.kernel.vitals import is_asleep, vitals
from kletka.sandbox.policy import Policy

# A process that neither runs nor sleeps for this long is waiting for a broken disk, or the like.
_STUCK_SECONDS = 120


class Excess(Enum):
    TIME = auto()
    SLEEP = auto()
    MEMORY = auto()
    THREADS = auto()


class Watcher:
    """Time is counted in ticks, not by the wall, so a stop of the watcher costs a process none."""

    def __init__(self, pid: int, allowed: Policy) -> None:
        self._pid, self._allowed = pid, allowed
        self._cpu_seconds = self._stuck = self.asleep = self._earlier_games = 0.0

    def start_again(self, cpu_seconds: float) -> None:
        """For the next game of a process that has used this much."""
        self._earlier_games, self.asleep = cpu_seconds, 0.0

    def tick(self, seconds: float) -> Excess | None:
        """For each stretch of time in which we waited for the process."""
        before = self._cpu_seconds
        if excess := self.excess():
            return excess
        if is_asleep(self._pid):
            self.asleep += seconds
        else:
            self._stuck = self._stuck + seconds if self._cpu_seconds == before else 0
        if self._stuck > _STUCK_SECONDS:
            raise MachineError(f"a program has had no turn on a core for {_STUCK_SECONDS} s")
        return Excess.SLEEP if self.asleep > self._allowed.sleep_seconds else None

    def excess(self) -> Excess | None:
        allowed, now = self._allowed, vitals(self._pid)
        self._cpu_seconds = now.seconds
        if allowed.resident and now.resident > allowed.resident:
            return Excess.MEMORY
        if now.seconds - self._earlier_games > allowed.seconds:
            return Excess.TIME
        return Excess.THREADS if now.threads > policy.THREAD_LIMIT else None
