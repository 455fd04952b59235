"""Starts a trusted program, and samples the time and memory of it and of all that it starts."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import psutil

from kletka.errors import MachineError
from kletka.sandbox.backend import require_trust
from kletka.sandbox.hosts.host import Ending
from kletka.sandbox.policy import Policy
from kletka.sandbox.watcher import Vitals

if sys.platform == "win32":
    from kletka.sandbox.portable.windows import Group, cpu_seconds
else:
    from kletka.sandbox.portable.posix import Group, cpu_seconds

_SAMPLE_SECONDS, _SEARCH_SECONDS = 0.01, 0.2  # between samples, and searches for its children
_ASLEEP_SECONDS = 0.25  # longer than a busy machine keeps a process from its turn
_VARIABLES = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


class Program:
    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        variables: Sequence[str],
        streams: Sequence[int],
        allowed: Policy,
    ) -> None:
        """Each of `variables` is NAME=VALUE. `streams` are standard input, output and error."""
        require_trust(allowed.trusted)
        # Nothing limits its address space here, so the memory that it uses is watched instead.
        self.policy = replace(allowed, resident=allowed.resident or allowed.address_space)
        own = dict(variable.split("=", 1) for variable in variables)
        console = dict(zip(("stdin", "stdout", "stderr"), streams, strict=True))
        environment = {**os.environ, **_VARIABLES, **own}
        try:
            self._group = Group(command, cwd=folder, env=environment, **console)
        except OSError as error:
            raise MachineError(f"could not start {command[0]}: {error.strerror}") from error
        self._members: list[psutil.Process] = []
        with suppress(psutil.Error):  # it has ended already
            self._members = [psutil.Process(self._group.pid)]
        self._seconds: dict[int, float] = {}
        self._resident = self._peak = 0
        self._sampled = self._searched = self._last_ran = time.monotonic()
        self._ending: Ending | None = None

    def has_ended(self) -> bool:
        return self._group.has_ended()

    def seconds(self) -> float:
        """Of CPU time, as last sampled."""
        self._sample()
        return sum(self._seconds.values())

    def vitals(self) -> Vitals:
        seconds = self.seconds()
        return Vitals(self.has_ended(), seconds, 1, self._resident, self._resident)

    def is_asleep(self) -> bool:
        """Whether it has lately used no CPU time, which on a loaded machine it may not get."""
        self._sample()
        return self._sampled - self._last_ran > _ASLEEP_SECONDS

    def threads(self) -> Iterator[tuple[int, str]]:
        """Their names are unknown here, so a runtime's own threads are charged too."""
        return iter(())

    def thread_seconds(self, thread: int) -> float:
        return 0.0

    def stop(self) -> Ending:
        if self._ending is None:
            ending = self._group.stop()
            seconds = max(ending.seconds, sum(self._seconds.values()))
            self._ending, self._members = Ending(ending.status, seconds, self._peak), []
        return self._ending

    def _sample(self) -> None:
        if (now := time.monotonic()) < self._sampled + _SAMPLE_SECONDS or not self._members:
            return
        if now > self._searched + _SEARCH_SECONDS:
            self._searched = now
            with suppress(psutil.Error):
                self._members[1:] = self._members[0].children(recursive=True)
        before, self._resident = dict(self._seconds), 0
        for member in self._members:
            with suppress(psutil.Error):
                self._seconds |= cpu_seconds(member)
                self._resident += member.memory_info().rss
        self._sampled, self._peak = now, max(self._peak, self._resident)
        if self._seconds != before:
            self._last_ran = now
