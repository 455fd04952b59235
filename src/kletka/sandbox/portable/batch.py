"""Runs a trusted program once, from its input to its end, and watches it meanwhile."""

import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from kletka.errors import MachineError
from kletka.sandbox import jobs
from kletka.sandbox.hosts.host import PATIENCE, Ending
from kletka.sandbox.jobs import TICK, Job, Run
from kletka.sandbox.policy import PYTHON, Policy
from kletka.sandbox.portable.program import Program
from kletka.sandbox.signals import SIGXCPU
from kletka.sandbox.watcher import Excess, Watcher

# As on Linux, a script has no installed packages, and its first argument is its own name.
_PYTHON = (str(PYTHON), "-S", "-P", "-B", "-Wignore", "-c")
_PRELUDE = "import sys; del sys.argv[0]; __builtins__.exit = __builtins__.quit = sys.exit; del sys;"


class Runner(jobs.Runner):
    @contextmanager
    def start(self, job: Job) -> Iterator["Running"]:
        code, *arguments = command = job.command
        if job.is_python:
            command = (*_PYTHON, f"{_PRELUDE} exec({code!a})", *arguments)
        program = Program(command, str(job.folder), job.variables, job.streams, job.policy)
        try:
            yield Running(job, program)
        finally:
            program.stop()


class Running:
    def __init__(self, job: Job, program: Program) -> None:
        self._job, self._program = job, program
        self._watcher = Watcher(program, program.policy)
        self._excess: Excess | None = None
        self.is_over = False

    def wait_a_tick(self, *others: Self) -> bool:
        end = time.monotonic() + TICK
        while True:
            for each in (self, *others):
                each.is_over = each.is_over or each._program.has_ended()
                if each.is_over:
                    return False
            if time.monotonic() >= end:
                return True
            time.sleep(TICK / 5)

    def tick(self, *, may_sleep: bool = False) -> None:
        self._excess = self._watcher.tick(0 if may_sleep else TICK)
        self.is_over = bool(self._excess) or not self._job.is_in_order()

    def is_blocked(self) -> bool:
        """Any sleep is taken for that."""
        return self._program.is_asleep()

    def stop(self) -> Run:
        ending = self._program.stop()
        return Run(ending, self._excess or jobs.excess_at_the_end(ending, self._program.policy))


def run_step(
    command: Sequence[str],
    folder: Path,
    variables: Mapping[str, str],
    allowed: Policy,
    outputs: tuple[int, int],
) -> Ending:
    """As `build_step.run_step`. Only time is limited, and the user's PATH stays."""
    own = [f"{name}={value}" for name, value in variables.items() if name != "PATH"]
    program = Program(command, str(folder), own, (subprocess.DEVNULL, *outputs), allowed)
    patience = PATIENCE + 20 * allowed.seconds
    deadline = time.monotonic() + patience
    try:
        while not program.has_ended():
            if program.seconds() > allowed.seconds:
                return replace(program.stop(), status=-SIGXCPU)
            if time.monotonic() > deadline:
                raise MachineError(f"{command[0]} hung for {patience:.0f} s")
            time.sleep(5 * TICK)
    finally:
        ending = program.stop()
    return ending
