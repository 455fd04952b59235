# cython: annotation_typing=False, infer_types=True
"""One process for one game: lines go in, lines come out, and it is watched meanwhile."""

import base64
import math
import os
import signal
import time
from dataclasses import replace

from kletka.sandbox import debugger, faults, policy
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.hosts.host import PATIENCE, Ending, Launch, unconfined
from kletka.sandbox.marked_output import read_marked, read_shortened
from kletka.sandbox.signals import SIGHUP
from kletka.sandbox.watcher import Watcher

if IS_PORTABLE:
    from kletka.sandbox.portable.child import Child
else:
    from kletka.sandbox.hosts.child import Child  # type: ignore[assignment]

_TICK = 0.02  # as in timed_read.h
_INSPECTION_SECONDS = 0.01
_LONG_ABSENCE = 1.0  # seconds
_FOREVER = math.inf
_UNREAD_LIMIT = 4 << 20
# A machine that shuts down, or a cluster's job that ends, sends these to every process in turn.
# If one has killed a bot, the referee gives its own time to arrive before it blames the bot.
_SHUTDOWN_SIGNALS, _SHUTDOWN_SECONDS = (signal.SIGTERM, SIGHUP, signal.SIGINT), 0.5

# Those that may run threads are stopped during their opponents' long turns.
_watched: set["Process"] = set()


class Process:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self._child = child = Child(launch)
        self._channel, self._output, self._policy = child.channel, child.output, child.policy
        self._watcher = Watcher(child, child.policy)
        self._terminal = debugger.Terminal(child.output)
        self._seconds, self._threaded = child.policy.seconds, bool(child.policy.resident)
        self._ending: Ending | None = None
        self._output_limit, self._inspected, self._paused = child.policy.output, 0.0, False
        self._confined, self._ticked, self._started, self._used_before = False, 0.0, 0.0, 0.0
        self.was_unwatched = False  # for long, in this game: we were stopped or had no core
        self._earlier_games = 0.0  # CPU time, where it has been kept running
        self._marks: list[tuple[int, int]] | None = [] if launch.marks_moves else None
        if self._threaded:
            _watched.add(self)
        self._unread_limit = _UNREAD_LIMIT + len(launch.greeting)
        if launch.greeting:
            self._channel.send(launch.greeting)

    def ask(self, request: bytes) -> bytes:
        """Sends a line, which ends with its newline, and returns the reply without one."""
        self.send(request)
        self._ticked = self._channel.age()
        line = None
        while line is None:
            line = self.receive(_FOREVER)
        return line

    def ask_bytes(self, request: bytes) -> bytes:
        """For an answer of any length, which comes as lines of base64 and then a line `.`."""
        lines = [self.ask(request)]
        while lines[-1] != b".":
            lines.append(self.ask(b""))
        return base64.b64decode(b"".join(lines[:-1]))

    def send(self, lines: bytes) -> None:
        self._channel.send(lines)
        if self._paused and self._ending is None:
            self._paused = False
            self._child.resume()

    def receive(self, seconds: float) -> bytes | None:
        """The next line; or None if there is none and `elapsed()` is past `seconds`."""
        if not self._confined:
            self._await_confinement()
        self._watch()
        try:
            while (line := self._channel.receive()) is None:
                self._watch()
                self._check_usage()
                if seconds < _FOREVER and self.elapsed() > seconds:
                    return None
        except EOFError:
            self._since_tick()
            raise self._diagnose() from None
        self._since_tick()
        self._check_usage()
        if line[0] == ord("!"):
            if reported := faults.reported(line):
                raise self._flood() or reported
            if line == debugger.PROMPT and self._policy.trusted:
                self.send(self._terminal.ask_user())
                self._ticked = self._channel.age()  # the user's time is nobody's
                return self.receive(seconds)
        return line

    def start_clock(self) -> None:
        self._started = self._ticked = self._channel.age()
        self._used_before = self._cpu_seconds() + self._watcher.asleep

    def elapsed(self) -> float:
        """Wall time since `start_clock`, less any for which it or we waited for a core."""
        wall = self._channel.age() - self._started
        if wall < 2 * _TICK:
            return wall
        cpu = self._cpu_seconds() if self._ending is None else self._ending.seconds
        used = cpu + self._watcher.asleep - self._used_before
        return min(wall, used + 2 * _TICK)  # sleep is known only to a tick

    @property
    def seconds_asleep(self) -> float:
        """In all, while its answers were awaited."""
        return self._watcher.asleep

    def await_idle(self, seconds: float) -> None:
        """Lets it act on what it was sent: until it sleeps, or has stopped taking more memory."""
        self.start_clock()
        self._child.give_way()
        resident, grew_at = 0, 0.0
        while not self._child.is_asleep() and self.elapsed() < min(seconds, grew_at + 0.25):
            time.sleep(min(0.0002 + self.elapsed() / 10, _TICK))
            self._watch()
            if (now := self._child.vitals().resident) > resident:
                resident, grew_at = now, self.elapsed()

    def keep(self, line: bytes) -> None:
        """Adds a line to the output that is kept with the game."""
        os.write(self._output, line + b"\n")

    def mark(self, move: int) -> None:
        """What it prints from now on belongs to this move, if its launch asks for that."""
        if self._marks is not None:
            self._marks.append((move, os.fstat(self._output).st_size))

    def follow(self) -> None:
        """Moves a process that has waited for its game to the cores that its referee is on."""
        self._child.follow()

    def rest(self) -> tuple[float, bytes]:
        """Like `close`, but the process lives on, with its output started afresh."""
        output, self._channel.received, self.was_unwatched = self._game_output(), 0, False
        if output:
            os.ftruncate(self._output, 0)
            os.lseek(self._output, 0, os.SEEK_SET)
        before, self._earlier_games = self._earlier_games, self._cpu_seconds()
        self._seconds = self._earlier_games + self._policy.seconds
        self._watcher.start_again(self._earlier_games)
        return self._earlier_games - before, output

    def close(self) -> tuple[float, bytes]:
        """Kills the process. Returns its CPU time and the kept part of its output."""
        try:
            return self._stop().seconds - self._earlier_games, self._game_output()
        finally:
            self._child.close()

    def _cpu_seconds(self) -> float:
        return self._channel.cpu_seconds() - self._watcher.free_seconds

    def _await_confinement(self) -> None:
        try:
            for _ in range(round(PATIENCE / _TICK)):
                if (line := self._channel.receive()) is not None:
                    break
        except EOFError:
            line = b""
        if line != b"+":
            raise unconfined("a bot", b"it never started" if line is None else line)
        self._confined, self._ticked = True, self._channel.age()

    def _since_tick(self) -> float:
        waited = self._channel.age() - self._ticked
        self.was_unwatched |= waited > _LONG_ABSENCE
        return waited

    def _watch(self) -> None:
        """While an answer is awaited. It does its work once a tick."""
        if (waited := self._since_tick()) < _TICK:
            return
        self._ticked += waited
        for other in _watched - {self}:
            other._hold()
        if self._channel.progressed:
            time.sleep(0.001)  # or one that wakes only to write would never be seen asleep
        if excess := self._watcher.tick(min(waited, 2 * _TICK)):
            raise faults.past_limit(excess, self._policy)
        if flood := self._flood():  # Java and Go outlive the signal that tells of it
            raise flood

    def _hold(self) -> None:
        """Until its next request, a program takes nothing from its opponent's core."""
        if not self._paused:
            self._paused = True
            self._child.pause()

    def _check_usage(self) -> None:
        age = self._channel.age()
        # One thread can't have used more CPU time than has passed, which is cheaper to read.
        could_be_late = age > self._seconds or (self._threaded and self._seconds < _FOREVER)
        if could_be_late and self._cpu_seconds() > self._seconds:
            raise faults.late(self._policy)
        if self._channel.received > self._output_limit:
            raise faults.flooding(self._policy)
        if len(self._channel.unsent) > self._unread_limit:
            raise Forfeit("violation", faults.NOT_READING())
        if self._threaded and age > self._inspected + _INSPECTION_SECONDS:
            self._inspected = age
            if excess := self._watcher.excess():
                raise faults.past_limit(excess, self._policy)

    def _diagnose(self) -> Forfeit:
        """Works out why the bot stopped answering."""
        asleep, used = 0.0, self._channel.cpu_seconds()
        # A dying process closes its files a moment before it has an exit status.
        while not self._child.vitals().has_ended:
            time.sleep(0.001)
            self._check_usage()
            asleep += 0.001 * self._child.is_asleep()
            if max(asleep, self._channel.cpu_seconds() - used) > policy.SLEEP_GRACE:
                return Forfeit("crash", faults.CLOSED_OUTPUT())
        ending = self._stop()
        ending = replace(ending, seconds=ending.seconds - self._earlier_games)
        if -ending.status in _SHUTDOWN_SIGNALS or ending.status - 128 in _SHUTDOWN_SIGNALS:
            time.sleep(_SHUTDOWN_SECONDS)
        return self._flood() or faults.cause_of_death(ending, self._policy, self._kept_output())

    def _flood(self) -> Forfeit | None:
        flooded = os.fstat(self._output).st_size >= self._policy.output
        return faults.flooding(self._policy) if flooded else None

    def _stop(self) -> Ending:
        if self._ending is None:
            _watched.discard(self)
            self._ending = self._watcher.charged(self._child.stop())
        return self._ending

    def _game_output(self) -> bytes:
        if not self._marks:
            return self._kept_output()
        marks, self._marks = self._marks, []
        return read_marked(self._output, marks)

    def _kept_output(self) -> bytes:
        size = os.fstat(self._output).st_size
        return read_shortened(self._output, 0, size, self._policy.kept_output)
