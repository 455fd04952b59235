"""Runs a confined program once, from its input to its end, and watches it meanwhile."""

import os
import select
import signal
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Self

from kletka.errors import MachineError
from kletka.sandbox import jobs, policy
from kletka.sandbox.hosts.forkserver import BATCH_HEADER
from kletka.sandbox.hosts.host import Ending, Host, limit_waits, unconfined
from kletka.sandbox.jobs import TICK, Job, Run, excess_at_the_end
from kletka.sandbox.kernel.descriptors import pidfd_open
from kletka.sandbox.kernel.notifications import Listener
from kletka.sandbox.kernel.syscalls import TIMERS, call_number, watching_filter
from kletka.sandbox.kernel.vitals import Observed, is_blocked_on_streams
from kletka.sandbox.policy import PYTHON
from kletka.sandbox.watcher import Excess, Watcher

_ENVIRONMENT = (
    f"PATH={PYTHON.parent}:/usr/bin:/bin",
    *("HOME=/nonexistent", "TMPDIR=.", "LANG=C.UTF-8", "TZ=UTC0"),
    "GLIBC_TUNABLES=glibc.cpu.hwcap_mask=0",  # the loader then searches fewer folders
    *("PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"),
)


@dataclass(frozen=True)
class Runner(jobs.Runner):
    """Starts each kind of host when it is first needed."""

    host_command: Callable[[bool], Sequence[str]]  # by a job's `is_python`
    stack: ExitStack
    _hosts: dict[bool, Host] = field(default_factory=dict)

    def _host(self, is_python: bool) -> Host:
        if is_python not in self._hosts:
            host = Host(self.host_command(is_python))
            self._hosts[is_python] = self.stack.enter_context(closing(host))
        return self._hosts[is_python]

    @contextmanager
    def start(self, job: Job) -> Iterator["Running"]:
        stdin, stdout, stderr = job.streams
        host = self._host(job.is_python)
        with ExitStack() as stack:
            ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            limit_waits(stack.enter_context(ours))
            with theirs, ExitStack() as sent:
                socket.send_fds(ours, [b"+"], [stdout])
                descriptors = [stdin, theirs.fileno(), stderr]
                if (rules := job.policy.ruleset()) is not None:
                    sent.callback(os.close, rules)
                    descriptors.append(rules)
                pid = host.fork(job.policy.packed + _payload(job), descriptors)
            program = Running(job, host, pid, ours)
            stack.callback(program.reap)
            program.attach(stack)
            yield program


def _payload(job: Job) -> bytes:
    # A runtime that reserves much says for itself when it is refused memory.
    watched = watching_filter(large_mappings=not job.policy.data) if job.warden else b""
    own = tuple(variable.partition("=")[0] + "=" for variable in job.variables)
    variables = [*job.variables, *(usual for usual in _ENVIRONMENT if not usual.startswith(own))]
    counts = len(job.command), len(variables)
    seccomp = call_number("seccomp") if watched else 0
    header = BATCH_HEADER.pack(len(watched), job.policy.trusted, *counts, seccomp, 0)
    words = (str(job.folder), *job.command, *variables)
    return header + watched + b"".join(os.fsencode(word) + b"\0" for word in words)


class Running:
    def __init__(self, job: Job, host: Host, pid: int, line: socket.socket) -> None:
        self._job, self._host, self._pid, self._line = job, host, pid, line
        self._listener: Listener | None = None
        self._watcher, self._started = Watcher(Observed(pid), job.policy), False
        self._ending: Ending | None = None
        self._excess: Excess | None = None
        self.sources: list[int] = []  # tell of its end, and of its watched calls
        self.is_over = False  # it has ended, or is to be stopped
        self.calls, self.ended, self.was_refused_memory = 0, False, False
        self.alarm_set: float | None = None

    def attach(self, stack: ExitStack) -> None:
        self.sources.append(pidfd_open(self._pid))
        stack.callback(os.close, self.sources[0])
        self._await_confinement(self._line, stack)
        if self._listener:
            self.sources.append(self._listener.descriptor)

    def wait_a_tick(self, *others: Self) -> bool:
        """Answers the programs' watched calls meanwhile."""
        programs = self, *others
        events, owners = select.poll(), {d: each for each in programs for d in each.sources}
        for descriptor in owners:
            events.register(descriptor, select.POLLIN)
        end = time.monotonic() + TICK
        while not any(program.is_over for program in programs):
            if (left := end - time.monotonic()) <= 0:
                return True
            for descriptor, happened in events.poll(left * 1000):
                if happened & select.POLLIN:
                    owners[descriptor].hear(descriptor)
                else:
                    events.unregister(descriptor)
        return False

    def hear(self, source: int) -> None:
        if source == self.sources[0]:
            self.ended = self.is_over = True
        elif not (self.is_over or self._serve()):
            self.is_over = True

    def tick(self, *, may_sleep: bool = False) -> None:
        self._excess = self._watcher.tick(0 if may_sleep else TICK)
        self.is_over = bool(self._excess) or not self._job.is_in_order()

    def is_blocked(self) -> bool:
        return is_blocked_on_streams(self._pid)

    def reap(self) -> Ending:
        if self._ending is None:
            # What a script has started goes with it. Until it is reaped the number is safe.
            with suppress(ProcessLookupError):
                os.killpg(self._pid, signal.SIGKILL)
            self._ending = self._watcher.charged(self._host.reap(self._pid))
        return self._ending

    def stop(self) -> Run:
        job = self._job
        if self.ended and (complaint := self._line.recv(1000)):
            raise MachineError(f"could not start {complaint.decode(errors='replace').strip()}")
        ending = self.reap()
        excess = self._excess or excess_at_the_end(ending, job.policy)
        if ending.status == -signal.SIGKILL and self.ended and not (excess or job.policy.trusted):
            raise MachineError("a program was killed from outside; is the machine out of memory?")
        # A program whose static arrays don't fit dies inside `execve`.
        is_too_large = self.calls == 2 and not job.is_python and ending.status == -signal.SIGSEGV
        alarm_seconds = time.monotonic() - self.alarm_set if self.alarm_set else 0
        slept = self._watcher.asleep - policy.SLEEP_GRACE
        return Run(ending, excess, self.was_refused_memory or is_too_large, alarm_seconds, slept)

    def _await_confinement(self, line: socket.socket, stack: ExitStack) -> None:
        descriptors: list[int] = []
        try:
            message = line.recv(1000)
            if message == b"+\n" and self._job.warden:
                message, descriptors, _, _ = socket.recv_fds(line, 1000, 1)
                if not message and self._job.policy.trusted:
                    return  # the kernel has no notifications
        except ConnectionResetError:
            message = line.recv(1000)
        except BlockingIOError:
            message = b"it never started"
        if message.strip() != b"+":
            raise unconfined("a program", message)
        if descriptors:
            self._listener = stack.enter_context(closing(Listener(descriptors[0], self._pid)))

    def _serve(self) -> bool:
        listener, warden = self._listener, self._job.warden
        if not (listener and warden and (call := listener.receive())):
            return True
        self.calls += 1
        error: int | None = 0
        if not self._started:
            self._started = call.name == ("chdir" if self._job.is_python else "execve")
        elif call.name in TIMERS:
            self.alarm_set = self.alarm_set or time.monotonic()
        elif call.name == "mmap":
            wanted = Observed(self._pid).vitals().address_space + call.arguments[1]
            self.was_refused_memory |= wanted > (self._job.policy.address_space or wanted)
        else:
            error = warden.decide(call, listener)
        if error is not None:
            listener.answer(call, error)
        return error is not None
