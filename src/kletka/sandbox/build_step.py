"""Runs one command of a build, confined. All that it starts ends with it, or with kletka."""

import fcntl
import os
import select
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from kletka.errors import MachineError
from kletka.sandbox.hosts.host import PATIENCE, Ending
from kletka.sandbox.kernel import confinement
from kletka.sandbox.kernel.descriptors import pidfd_open
from kletka.sandbox.policy import Policy


def run_step(
    command: Sequence[str],
    folder: Path,
    variables: Mapping[str, str],
    allowed: Policy,
    outputs: tuple[int, int],
) -> Ending:
    """`outputs` are its standard output and standard error."""
    packed, rules, parent = allowed.packed, allowed.ruleset(), os.getpid()

    def confine() -> None:
        confinement.die_with(parent)
        _hang_on(lifeline)
        confinement.enter(packed, rules)

    with _lifeline() as lifeline:
        try:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=outputs[0],
                stderr=outputs[1],
                cwd=folder,
                env=variables,
                preexec_fn=confine,
                close_fds=False,
            )
        except subprocess.SubprocessError as error:
            raise MachineError(
                "could not confine the compiler. For code of your own there is --trust."
            ) from error
        finally:
            if rules is not None:
                os.close(rules)
        patience = PATIENCE + 20 * allowed.seconds
        try:
            if not _ends_within(process.pid, patience):
                raise MachineError(f"{command[0]} hung for {patience:.0f} s")
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    return Ending(process.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10)


def _ends_within(pid: int, seconds: float) -> bool:
    """Unlike `Popen.wait` with a timeout, this doesn't sleep past the end."""
    ending, events = pidfd_open(pid), select.poll()
    try:
        events.register(ending, select.POLLIN)
        return bool(events.poll(min(seconds, 86400) * 1000))
    finally:
        os.close(ending)


@contextmanager
def _lifeline() -> Iterator[int]:
    """A pipe whose other end only this process holds, and which closes however it ends."""
    theirs, ours = os.pipe()
    try:
        yield theirs
    finally:
        os.close(ours)
        os.close(theirs)


def _hang_on(lifeline: int) -> None:
    """When the lifeline closes, the kernel kills this process and all that it has started."""
    os.setpgid(0, 0)
    os.set_inheritable(lifeline, True)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
