"""A program and all that it starts, as a process group, which ends when kletka does."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil

from kletka.sandbox.hosts.host import Ending

# The group's leader. Its input ends when kletka does, even by SIGKILL.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class Group:
    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        try:
            self._process = subprocess.Popen(command, process_group=self._guard.pid, **options)
        except BaseException:
            self._guard.communicate()
            raise
        self.pid, self._seconds = self._process.pid, 0.0

    def has_ended(self) -> bool:
        return self._wait(os.WNOHANG)

    def stop(self) -> Ending:
        if not self.has_ended():
            os.kill(self.pid, signal.SIGKILL)  # it may have left the group
        with suppress(ProcessLookupError, PermissionError):  # macOS's word for a dead group
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._guard.communicate()
        self._wait(0)
        return Ending(self._process.returncode, self._seconds, 0)

    def _wait(self, options: int) -> bool:
        if self._process.returncode is None:
            pid, status, usage = os.wait4(self.pid, options)
            if pid:
                self._process.returncode = os.waitstatus_to_exitcode(status)
                self._seconds = usage.ru_utime + usage.ru_stime
        return self._process.returncode is not None


def cpu_seconds(process: psutil.Process) -> dict[int, float]:
    """By the number of the process."""
    return {process.pid: sum(process.cpu_times()[:2])}
