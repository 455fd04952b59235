"""Where a problem's programs run: a host for their processes, and a folder that is wiped after."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package.files import is_unix_text, read_test, write_files
from kletka.judge.package.problem import Problem
from kletka.judge.running.streams import memory_file, tail_of
from kletka.languages.runner import runner
from kletka.sandbox import policy
from kletka.sandbox.jobs import Job, Run, Runner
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
        """Returns its last words too."""
        with memory_file(given) as stdin, memory_file() as log:
            job = self.tool_job(command, folder, allowed, (stdin, log, log))
            return self.runner.run(replace(job, is_python=is_python)), tail_of(log)

    def tool_job(
        self, command: Sequence[str], folder: Path, allowed: Policy, streams: tuple[int, int, int]
    ) -> Job:
        """For anything but a solution. It may write in `folder`, where it runs."""
        writable = (*allowed.writable, str(folder))
        allowed = replace(allowed, writable=writable, trusted=self.runner.trusted)
        return Job(command, folder, allowed, streams)

    @contextmanager
    def folder(self, name: str, files: Mapping[str, bytes] | None = None) -> Iterator[Path]:
        """A new one, which is deleted after."""
        (folder := self.scratch / name).mkdir()
        try:
            write_files(folder, files or {})
            yield folder
        finally:
            shutil.rmtree(folder)

    @contextmanager
    def as_unix_text(self, test: Path) -> Iterator[Path]:
        """The file itself or, if it has CR LF or a byte order mark, a copy without."""
        if is_unix_text(test):
            yield test
        else:
            with self.folder(test.suffix[1:], {test.name: read_test(test)}) as folder:
                yield folder / test.name


@contextmanager
def open_workspace(problem: Problem, *, trusted: bool) -> Iterator[Workspace]:
    if not trusted:
        require_hidden(problem.folder)
    with (
        tempfile.TemporaryDirectory(prefix="kletka-judge-") as scratch,
        runner(trusted=trusted) as programs,
    ):
        yield Workspace(problem, programs, Path(scratch).resolve())


def require_hidden(folder: Path, readable: Iterable[Path] = ()) -> None:
    for public in (*policy.open_to_all(), *map(Path.resolve, readable)):
        if folder.resolve().is_relative_to(public):
            raise InputError(f"{folder} is inside {public}, which entries can read; move it out")
