# cython: annotation_typing=False, infer_types=True
"""One confined process for one game: lines go in, lines come out, and it is watched meanwhile."""

import math
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from kletka.errors import MachineError
from kletka.sandbox import forfeit
from kletka.sandbox.channel import Channel
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.host import Ending, Launch, warm_host
from kletka.sandbox.policy import THREAD_LIMIT

SLEEP_GRACE = 2.0

_TICK_MS = 20
_INSPECTION_SECONDS = 0.01
_FOREVER = math.inf
# A machine that shuts down, or a cluster's job that ends, sends these to every process in turn.
# If one has killed a bot, the referee gives its own time to arrive before it blames the bot.
_FAREWELLS, _FAREWELL_SECONDS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT), 0.5
_PAGE = os.sysconf("SC_PAGE_SIZE")
_STATE, _THREADS, _RESIDENT_PAGES = 0, 17, 21

# Those that may run threads are stopped during their opponents' long turns.
_watched: set["Process"] = set()
# Those that were started ahead of their game are stopped as soon as any game has lasted a while.
_early: set["Process"] = set()


class Process:
    def __init__(self, launch: Launch, elsewhere: set[int] | None = None) -> None:
        """Given cores `elsewhere`, it starts on them while the caller goes on, until `follow`."""
        self._host, self._policy = warm_host(launch.host), launch.policy
        self._seconds, self._threaded = launch.policy.seconds, bool(launch.policy.resident)
        self._ending: Ending | None = None
        self._output_limit, self._inspected, self._paused = launch.policy.output, 0.0, False
        self._confined, self._asleep = False, 0.0
        self._descriptors: list[int] = []
        try:
            self._spawn(launch.payload, elsewhere or os.sched_getaffinity(0))
            if elsewhere:
                _early.add(self)
            else:
                self._attach()
        except BaseException:
            _close_all(self._descriptors)
            raise

    def _spawn(self, payload: bytes, cores: set[int]) -> None:
        self._pid, self._born = 0, time.monotonic()
        self._descriptors += os.pipe()
        self._descriptors += os.pipe()
        self._descriptors.append(os.memfd_create("output"))
        if (rules := self._policy.ruleset()) is not None:
            self._descriptors.append(rules)
        their_requests, requests, replies, their_replies, output, *rest = self._descriptors
        sent = [their_requests, their_replies, output, *rest]
        self._ticket = self._host.begin_fork(self._policy.packed + payload, sent, cores)
        self._descriptors, self._output = [requests, replies, output], output
        _close_all([their_requests, their_replies, *rest])

    def _attach(self) -> None:
        if not self._pid:
            self._pid = self._host.child(self._ticket)
            requests, replies, _ = self._descriptors
            self._channel = Channel(requests, replies, self._pid, self._born)
            if self._threaded:
                _watched.add(self)

    def ask(self, request: bytes) -> bytes:
        """Sends a line, which ends with its newline, and returns the reply without one."""
        self.send(request)
        line = None
        while line is None:
            line = self.receive(_FOREVER)
        return line

    def send(self, lines: bytes) -> None:
        self._channel.send(lines)
        if self._paused and self._ending is None:
            self._paused = False
            os.kill(self._pid, signal.SIGCONT)

    def receive(self, deadline: float) -> bytes | None:
        """The next line, or None once `time.monotonic()` has passed the deadline."""
        if not self._confined:
            self._await_confinement()
        try:
            # Counting ticks, not the wall clock, forgives a suspended machine.
            while (line := self._channel.receive(_TICK_MS)) is None:
                self._watch(0 if self._channel.progressed else _TICK_MS / 1000)
                if time.monotonic() > deadline:
                    return None
        except EOFError:
            raise self._diagnose() from None
        self._check_usage()
        if line.startswith(b"!") and (confessed := forfeit.last_words(line)):
            raise self._flood() or confessed
        return line

    def keep(self, line: bytes) -> None:
        """Adds a line to the output that is kept with the game."""
        os.write(self._output, line + b"\n")

    def follow(self) -> None:
        """Moves a process that has waited for its game to the cores that its referee is on."""
        _early.discard(self)
        self._attach()
        if (cores := os.sched_getaffinity(0)) != os.sched_getaffinity(self._pid):
            os.sched_setaffinity(self._pid, cores)  # first, so that new threads start there
            for thread in os.listdir(f"/proc/{self._pid}/task")[1:]:  # noqa: PTH208
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(int(thread), cores)

    def rest(self) -> tuple[float, bytes]:
        """Like `close`, but the process lives on, with its output started afresh."""
        output, self._channel.received = self._kept_output(), 0
        if output:
            os.ftruncate(self._output, 0)
            os.lseek(self._output, 0, os.SEEK_SET)
        return self._channel.cpu_seconds(), output

    def close(self) -> tuple[float, bytes]:
        """Kills the process. Returns its CPU time and the kept part of its output."""
        try:
            return self._stop().seconds, self._kept_output()
        finally:
            _close_all(self._descriptors)

    def dismiss(self, elsewhere: set[int]) -> tuple[float, bytes]:
        """Like `close`, but it is left to die on other cores."""
        if self._ending is not None:
            return self.close()
        try:
            _watched.discard(self)
            seconds = self._channel.cpu_seconds()
            os.sched_setaffinity(self._pid, elsewhere)
            os.kill(self._pid, signal.SIGKILL)
            self._host.dismiss(self._pid)
            return seconds, self._kept_output()
        finally:
            _close_all(self._descriptors)

    def _await_confinement(self) -> None:
        """Until its first line the child runs only our code, so what goes wrong is our fault."""
        try:
            while (line := self._channel.receive(1000)) is None:
                pass
        except EOFError:
            line = b"it died"
        if line != b"+":
            cause = line.decode(errors="replace")
            raise MachineError(
                f"could not confine a bot ({cause}). For code of your own there is --trust."
            )
        self._confined = True

    def _watch(self, waited: float) -> None:
        for other in _watched - {self}:
            other._hold()
        self._check_usage()
        # Waiting for a core is not sleep, so a loaded machine costs a bot nothing.
        if waited and self._seconds < _FOREVER and not self._is_runnable():
            self._asleep += waited
        if self._asleep > self._seconds + SLEEP_GRACE:
            raise Forfeit("time", "slept or waited for input; an answer must be flushed")

    def _hold(self) -> None:
        """Until its next request, a program takes nothing from its opponent's core."""
        if not self._paused:
            self._attach()
            self._paused = True
            os.kill(self._pid, signal.SIGSTOP)

    def _check_usage(self) -> None:
        age = self._channel.age()
        # One thread can't have used more CPU time than has passed, which is cheaper to read.
        could_be_late = age > self._seconds or (self._threaded and self._seconds < _FOREVER)
        if could_be_late and self._channel.cpu_seconds() > self._seconds:
            raise forfeit.late(self._policy)
        if self._channel.received > self._output_limit:
            raise forfeit.flooding(self._policy)
        if self._threaded and age > self._inspected + _INSPECTION_SECONDS:
            self._inspected = age
            for other in _early:
                other._hold()
            status = _status(f"/proc/{self._pid}")
            if int(status[_RESIDENT_PAGES]) * _PAGE > (self._policy.resident or 0):
                raise forfeit.greedy(self._policy)
            if int(status[_THREADS]) > THREAD_LIMIT:
                raise Forfeit("violation", f"started more than {THREAD_LIMIT} threads")

    def _is_runnable(self) -> bool:
        try:
            threads = Path(f"/proc/{self._pid}/task").iterdir()
            return any(_status(str(thread))[_STATE] in b"RD" for thread in threads)
        except (FileNotFoundError, ProcessLookupError):
            return True  # a thread has just ended

    def _diagnose(self) -> Forfeit:
        """Its replies have ended: finds out how."""
        self._asleep, used = 0, self._channel.cpu_seconds()
        # A dying process closes its files a moment before it has an exit status.
        while _status(f"/proc/{self._pid}")[_STATE] != b"Z":
            time.sleep(0.001)
            self._check_usage()
            if not self._is_runnable():
                self._asleep += 0.001
            if self._asleep > SLEEP_GRACE or self._channel.cpu_seconds() > used + SLEEP_GRACE:
                return Forfeit("crash", "closed its output without answering")
        ending = self._stop()
        if -ending.status in _FAREWELLS or ending.status - 128 in _FAREWELLS:
            time.sleep(_FAREWELL_SECONDS)
        return self._flood() or forfeit.cause_of_death(ending, self._policy, self._kept_output())

    def _flood(self) -> Forfeit | None:
        flooded = os.fstat(self._output).st_size >= self._policy.output
        return forfeit.flooding(self._policy) if flooded else None

    def _stop(self) -> Ending:
        if self._ending is None:
            _early.discard(self)
            self._attach()
            _watched.discard(self)
            self._ending = self._host.reap(self._pid)
        return self._ending

    def _kept_output(self) -> bytes:
        size, half = os.fstat(self._output).st_size, self._policy.kept_output // 2
        if size <= 2 * half:
            return os.pread(self._output, size, 0)
        gap = b"\n[... %d bytes left out ...]\n" % (size - 2 * half)
        return os.pread(self._output, half, 0) + gap + os.pread(self._output, half, size - half)


def _close_all(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def _status(folder: str) -> list[bytes]:
    """The fields of proc_pid_stat(5) that follow the name."""
    with open(f"{folder}/stat", "rb", buffering=0) as file:  # noqa: PTH123
        return file.read(1024).rpartition(b")")[2].split()
