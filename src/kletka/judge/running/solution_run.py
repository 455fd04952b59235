"""Runs a solution once, and says whether it stayed within the limits and the rules."""

import os
import re
import select
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.judge import causes
from kletka.judge.package.cases import Case
from kletka.judge.package.files import files_of, overlaid, without
from kletka.judge.running.crashes import cause_of_crash
from kletka.judge.running.streams import memory_file, size_of, tail_of
from kletka.judge.running.workspace import Workspace
from kletka.judge.solution import Solution
from kletka.judge.verdicts import Verdict
from kletka.messages import Message
from kletka.sandbox import policy
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.jobs import Job, Run
from kletka.sandbox.marked_output import read_shortened
from kletka.sandbox.policy import KB, MB
from kletka.sandbox.signals import SIGSYS, SIGXFSZ
from kletka.sandbox.streams import read_at
from kletka.sandbox.watcher import Excess

if not IS_PORTABLE:
    from kletka.judge.running.file_rules import FileRules

_OUT_OF_MEMORY = re.compile(r"^MemoryError\b|std::bad_alloc", re.MULTILINE)
_READ_ERRORS = 64 * KB  # some runtimes print a long trace after the cause
_PYTHON_FAULTS = (b"Exception in thread ", b"Exception ignored ")  # these leave the status 0


@dataclass(frozen=True)
class Usage:
    seconds: float = 0
    memory: int = 0
    wall_seconds: float = 0  # until its alarm, or asleep past the grace
    fault: tuple[Verdict, Message] | None = None

    @property
    def needed_seconds(self) -> float:
        """One that works until an alarm rings would use all of that time on an idle machine."""
        return max(self.seconds, self.wall_seconds)

    def followed_by(self, later: "Usage") -> "Usage":
        return Usage(
            max(self.seconds, later.seconds),
            max(self.memory, later.memory),
            max(self.wall_seconds, later.wall_seconds),
            later.fault,
        )


class SolutionRun:
    """One run, with its own folder. It is too slow past `seconds`, and is stopped at `cutoff`."""

    def __init__(
        self,
        workspace: Workspace,
        solution: Solution,
        case: Case,
        seconds: float,
        cutoff: float,
        stack: ExitStack,
    ) -> None:
        self._runner, self._solution, self._case = workspace.runner, solution, case
        self._settings, self._stack = workspace.problem.settings, stack
        self.seconds, self._cutoff = seconds, cutoff
        # The files that the problem names may have been left there from a trial at home.
        own = without(solution.files, self._settings.file_names)
        given = overlaid(own, files_of(case.files) if case.files else {})
        self._folder = stack.enter_context(workspace.folder("work", given))
        self._given = sum(map(len, given.values()))
        self._readable = [str(self._folder)]
        self._stderr = stack.enter_context(memory_file())
        self._kept_stdout: int | None = None  # an interactive run has only a pipe
        self._rules = None if IS_PORTABLE else FileRules(self._settings, solution, self._folder)

    def on_file(self, given: Path) -> tuple[Usage, bytes]:
        """Runs it on this input, and returns its output too."""
        self._kept_stdout = stdout = self._stack.enter_context(memory_file())
        usage = self.usage(self._runner.run(self.job(self._open_input(given), stdout)))
        if usage.fault:
            return usage, b""
        if (output := self._output()) is None:
            cause = causes.NO_OUTPUT_FILE(file=str(self._settings.output_file))
            return replace(usage, fault=(Verdict.WA, cause)), b""
        # Windows's libraries add a CR to every line that a program prints.
        return usage, output.replace(b"\r\n", b"\n") if sys.platform == "win32" else output

    def job(self, stdin: int, stdout: int) -> Job:
        self._stdin, self._stdout = stdin, stdout
        settings, program = self._settings, self._solution.program
        limits, trusted = settings.limits, self._runner.trusted
        allowed = policy.solution(self._readable, self._cutoff, limits.memory, limits.output)
        allowed = program.confined(allowed)
        if settings.output_file or settings.allows_writing:
            allowed = replace(allowed, writable=(*allowed.writable, str(self._folder)))
        return Job(
            (*program.command, *self._case.options.arguments),
            self._folder,
            replace(allowed, trusted=trusted),
            (stdin, stdout, self._stderr),
            # The contest's rules hold for trusted code too; nothing else does.
            self._rules if settings.file_names or not trusted else None,
            is_python=self._solution.is_python,
            variables=program.variables,
            is_in_order=self._is_in_order,
        )

    def usage(self, run: Run) -> Usage:
        wall_seconds = max(run.alarm_seconds, run.sleep_seconds)
        return Usage(run.ending.seconds, run.ending.peak_memory, wall_seconds, self._fault(run))

    def printed(self, room: int) -> tuple[bytes, bytes]:
        """Its output and its errors, each cut to `room` bytes, however the run ended."""

        def shortened(stream: int) -> bytes:
            return read_shortened(stream, 0, size_of(stream), room)

        name, errors = self._settings.output_file, shortened(self._stderr)
        if name and (path := self._folder / name).is_file() and not path.is_symlink():
            path.chmod(0o600)
            with path.open("rb") as file:
                return shortened(file.fileno()), errors
        return b"" if self._kept_stdout is None else shortened(self._kept_stdout), errors

    def _open_input(self, given: Path) -> int:
        if name := self._settings.input_file:
            self._given += (self._folder / name).write_bytes(given.read_bytes())
            # The keyboard holds one Enter, which is gone if the solution has read from it.
            stdin, keyboard = os.pipe()
            os.write(keyboard, b"\n")
            os.close(keyboard)
        else:
            stdin = os.open(given, os.O_RDONLY)
            self._readable.append(str(given))  # as /dev/stdin
        self._stack.callback(os.close, stdin)
        return stdin

    def _is_in_order(self) -> bool:
        return not (self._console_use() or self._is_flooding())

    def _console_use(self) -> Message | None:
        read, written = self._settings.input_file, self._settings.output_file
        if written and size_of(self._stdout):
            return causes.CONSOLE_OUTPUT(file=written)
        if read and self._rules:
            keyboard = select.poll()
            keyboard.register(self._stdin, select.POLLIN)
            if not keyboard.poll(0)[0][1] & select.POLLIN:
                return causes.CONSOLE_INPUT(file=read)
        return None

    def _is_flooding(self) -> bool:
        written = size_of(self._stdout) + size_of(self._stderr)
        if self._settings.output_file or self._settings.allows_writing:
            with suppress(FileNotFoundError):  # it has just removed one
                written += _size_of_files(str(self._folder)) - self._given
        return written > self._settings.limits.output

    def _fault(self, run: Run) -> tuple[Verdict, Message] | None:
        limits, status = self._settings.limits, run.ending.status
        if self.seconds < min(self._cutoff, run.ending.seconds):  # an entrant's would have ended
            return Verdict.TLE, causes.CPU_TIME(seconds=self.seconds)
        if broken := (self._rules and self._rules.broken) or self._console_use():
            return Verdict.RV, broken
        if status == -SIGSYS:
            return Verdict.RV, causes.SYSTEM_CALL()
        if status == -SIGXFSZ or self._is_flooding():
            return Verdict.OLE, causes.OUTPUT_SIZE(megabytes=limits.output / MB)
        if run.excess is Excess.MEMORY:
            return Verdict.MLE, causes.MEMORY(megabytes=limits.memory / MB)
        if run.excess is Excess.TIME or run.ending.seconds > self.seconds:
            return Verdict.TLE, causes.CPU_TIME(seconds=self.seconds)
        if run.excess is Excess.SLEEP or run.sleep_seconds > self.seconds:
            return Verdict.TLE, causes.SLEEP(seconds=self.seconds + policy.SLEEP_GRACE)
        if run.excess is Excess.THREADS:
            return Verdict.RV, causes.THREADS(limit=policy.THREAD_LIMIT)
        errors, program = tail_of(self._stderr, _READ_ERRORS), self._solution.program
        if status and program.language.runtime.ran_out_of_memory(errors):
            return Verdict.MLE, causes.MEMORY(megabytes=limits.memory / MB)
        if status and (run.was_refused_memory or _OUT_OF_MEMORY.search(errors[-8000:])):
            return Verdict.MLE, causes.REFUSED_MEMORY(megabytes=limits.memory / MB)
        if status:
            return Verdict.RTE, cause_of_crash(status, errors, program)
        if errors and self._settings.output_file:
            if self._solution.is_python and read_at(self._stderr, 40, 0).startswith(_PYTHON_FAULTS):
                return Verdict.RTE, cause_of_crash(status, errors, program)
            return Verdict.RV, causes.CONSOLE_ERRORS()
        return None

    def _output(self) -> bytes | None:
        if self._settings.output_file is None:
            with open(self._stdout, "rb", buffering=0, closefd=False) as file:
                file.seek(0)
                return file.readall()
        path = self._folder / self._settings.output_file
        if not path.is_file():
            return None
        path.chmod(0o600)  # old code passed open() no mode
        return path.read_bytes()


def _size_of_files(folder: str) -> int:
    with os.scandir(folder) as entries:
        real = (it for it in entries if not it.is_symlink())
        return sum(_size_of_files(it.path) if it.is_dir() else it.stat().st_size for it in real)
