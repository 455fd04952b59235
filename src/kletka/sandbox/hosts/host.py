"""Warm hosts, seen from outside. A host forks a child for each game and runs no bot itself."""

import atexit
import errno
import os
import signal
import socket
import struct
import subprocess
import sys
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kletka.errors import MachineError
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.policy import PYTHON, Policy
from kletka.translation import gettext

ANSWER = struct.Struct("qqq")
SOURCES = Path(__file__).parent
PATIENCE = 120  # seconds to wait for our own code, before the machine is blamed

_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "HOME": "/nonexistent",
    "LANG": "C.UTF-8",
    "TZ": "UTC0",
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:handle_abort=1:handle_sigill=1",
}


@dataclass(frozen=True)
class Launch:
    """All that it takes to start a bot."""

    host: tuple[str, ...]
    policy: Policy
    payload: bytes
    built: tuple[str, ...] = ()  # its files in the cache, which anyone may empty at any time
    greeting: bytes = b""  # sent ahead of the first request
    marks_moves: bool = False  # whether its output is kept by move: see marked_output.py

    def is_intact(self) -> bool:
        return all(os.access(path, os.F_OK) for path in self.built)


@dataclass(frozen=True)
class Ending:
    status: int  # the exit status, or minus the signal
    seconds: float
    peak_memory: int


class Host:
    def __init__(self, command: Sequence[str]) -> None:
        self._control, inside = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        limit_waits(self._control)
        with inside:
            # In a group of its own it outlives Ctrl-C, to kill its children when the socket closes.
            self._process = subprocess.Popen(
                command,
                stdin=inside.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=_ENVIRONMENT,
                cwd="/",
                process_group=0,
            )
        self._cores = os.sched_getaffinity(0)
        self._breakdown: BaseException | None = None
        atexit.register(self.close)

    def fork(self, message: bytes, descriptors: Sequence[int]) -> int:
        """A child, on the cores that its referee runs on."""
        if (cores := os.sched_getaffinity(0)) != self._cores:
            os.sched_setaffinity(self._process.pid, cores)
            self._cores = cores
        return self._ask(b"S" + message, descriptors)[0]

    def reap(self, child: int) -> Ending:
        status, microseconds, peak_kilobytes = self._ask(b"R%d" % child, [])
        return Ending(os.waitstatus_to_exitcode(status), microseconds / 1e6, peak_kilobytes << 10)

    def _ask(self, message: bytes, descriptors: Sequence[int]) -> tuple[int, ...]:
        if self._breakdown:
            raise self._breakdown
        try:
            rights = (
                [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array("i", descriptors))]
                if descriptors
                else []
            )
            self._control.sendmsg([message], rights)
            return ANSWER.unpack(self._control.recv(ANSWER.size))
        except BaseException as error:
            raise self._give_up(error) from None

    def _give_up(self, error: BaseException) -> BaseException:
        """The host has died, or after Ctrl-C its next answer may be to an earlier question."""
        self._breakdown = error
        warm_host.cache_clear()
        os.killpg(self._process.pid, signal.SIGKILL)  # its children too, whatever they have done
        status = self._process.wait()
        if isinstance(error, ConnectionError | struct.error):
            self._breakdown = MachineError(f"the bots' host process ended with status {status}")
        elif isinstance(error, BlockingIOError):
            self._breakdown = MachineError(f"the bots' host process was silent for {PATIENCE} s")
        return self._breakdown

    def close(self) -> None:
        atexit.unregister(self.close)
        self._control.close()
        try:
            self._process.wait(PATIENCE)
        except subprocess.TimeoutExpired as error:
            self._give_up(error)


def limit_waits(line: socket.socket) -> None:
    """Then a long wait raises BlockingIOError. Unlike `settimeout`, this costs nothing a call."""
    for direction in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        line.setsockopt(socket.SOL_SOCKET, direction, struct.pack("ll", PATIENCE, 0))


@cache
def warm_host(command: tuple[str, ...]) -> Host:
    return Host(command)


if not IS_PORTABLE:
    os.register_at_fork(after_in_child=warm_host.cache_clear)


def unconfined(what: str, complaint: bytes) -> MachineError:
    """For a child whose first words aren't `+`. Until then it runs only our code."""
    cause = complaint.decode(errors="replace").strip() or "it died"
    if IS_PORTABLE:
        return MachineError(f"could not start {what}: {cause}")
    if cause == f"seccomp's notifications: {os.strerror(errno.EBUSY)}":
        return MachineError(
            gettext(
                "the judge can't watch a solution's files: Linux allows a process one seccomp "
                "listener, and kletka was started under another. In WSL2 that is mirrored "
                "networking: set networkingMode=NAT in %UserProfile%\\.wslconfig, and run "
                "`wsl --shutdown`. Elsewhere, start kletka outside the other sandbox"
            )
        )
    return MachineError(
        f"could not confine {what} ({cause}). For code of your own there is --trust."
    )


def python_host(module: str, *libraries: str) -> tuple[str, ...]:
    """The command for a host that runs `module.serve()`, with the standard library and these."""
    start = (
        "import sys; own = sys.path[:]; sys.path += sys.argv[1:]; del sys.argv[1:]; "
        + "".join(f"import {library}; " for library in libraries)
        + f"from {module} import serve; sys.path[:] = own; serve()"
    )
    packages = (str(Path(__file__).parents[3]), *filter(os.path.isabs, sys.path))
    return (str(PYTHON), "-S", "-P", "-B", "-c", start, *packages)
