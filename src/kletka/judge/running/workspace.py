"""Where a problem's programs run: a host for their processes, and a folder that is wiped after."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package.problem import Problem
from kletka.judge.running.streams import memory_file, tail_of
from kletka.languages.runner import runner
from kletka.sandbox import policy
from kletka.sandbox.batch import Job, Run, Runner
from kletka.sandbox.policy import Policy


@dataclass(frozen=True)
class Workspace:
    problem: Problem
    runner: Runner
    scratch: Path

    def run_tool(
        self,
        command: Sequence[str],
        folder: Path,
        allowed: Policy,
        given: bytes = b"",
        *,
        is_python: bool = False,
    ) -> tuple[Run, str]:
        """Anything but a solution. It may write in `folder`; its last words are returned."""
        writable = (*allowed.writable, str(folder))
        allowed = replace(allowed, writable=writable, trusted=self.runner.trusted)
        with memory_file(given) as stdin, memory_file() as log:
            job = Job(command, folder, allowed, (stdin, log, log), is_python=is_python)
            return self.runner.run(job), tail_of(log)


@contextmanager
def open_workspace(problem: Problem, *, trusted: bool) -> Iterator[Workspace]:
    if not trusted:
        require_hidden(problem.folder)
    with (
        tempfile.TemporaryDirectory(prefix="kletka-judge-") as scratch,
        runner(trusted=trusted) as programs,
    ):
        yield Workspace(problem, programs, Path(scratch).resolve())


def require_hidden(folder: Path) -> None:
    for public in policy.open_to_all():
        if folder.resolve().is_relative_to(public):
            raise InputError(f"{folder} is inside {public}, which entries can read; move it out")
