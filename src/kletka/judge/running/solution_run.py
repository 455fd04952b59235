"""Runs a solution on one test, and says whether it stayed within the limits and the rules."""

import os
import re
import select
import shutil
import signal
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import NamedTuple

from kletka.judge.package.cases import Case
from kletka.judge.package.files import files_of, is_unix_text, read_test, write_files
from kletka.judge.running.crashes import cause_of_crash, last_words
from kletka.judge.running.file_rules import FileRules
from kletka.judge.running.streams import memory_file, size_of, tail_of
from kletka.judge.running.workspace import Workspace
from kletka.judge.solution import Solution
from kletka.judge.verdicts import CaseResult, Verdict
from kletka.sandbox import policy
from kletka.sandbox.batch import Job, Run
from kletka.sandbox.policy import MB, Policy
from kletka.sandbox.watcher import Excess

_OUT_OF_MEMORY = re.compile(r"^MemoryError\b|std::bad_alloc", re.MULTILINE)
_PYTHON_FAULTS = (b"Exception in thread ", b"Exception ignored ")  # these leave the status 0


class Attempt(NamedTuple):
    outcome: CaseResult  # `AC` here means only that there is an output to check
    output: bytes
    run: Run


def attempt(workspace: Workspace, solution: Solution, case: Case, seconds: float) -> Attempt:
    with ExitStack() as stack:
        trial = _Trial(workspace, solution, case, stack)
        run = trial.run(seconds)
        verdict, detail = trial.fault(run, seconds) or (Verdict.AC, "")
        output = trial.output() if verdict is Verdict.AC else b""
    if output is None:
        verdict, detail = Verdict.WA, f"did not create {workspace.problem.settings.output_file}"
    used = run.ending.seconds, run.ending.peak_memory
    return Attempt(
        CaseResult(case.name, case.is_sample, verdict, *used, detail), output or b"", run
    )


class _Trial:
    """One run, with its folder and its three streams."""

    def __init__(
        self, workspace: Workspace, solution: Solution, case: Case, stack: ExitStack
    ) -> None:
        self._workspace, self._solution, self._case = workspace, solution, case
        self._settings = settings = workspace.problem.settings
        self._folder = workspace.scratch / "work"
        self._folder.mkdir()
        stack.callback(shutil.rmtree, self._folder)
        given = solution.files | (files_of(case.files) if case.files else {})
        if settings.input_file:
            given[settings.input_file] = read_test(case.input)
        write_files(self._folder, given)
        self._given = sum(len(content) for name, content in given.items() if "/" not in name)
        self._readable = [str(self._folder)]
        self._stdin = self._open_input(stack)
        self._stdout, self._stderr = (stack.enter_context(memory_file()) for _ in range(2))
        self._rules = FileRules(settings, solution, self._folder, self._is_in_order)

    def _open_input(self, stack: ExitStack) -> int:
        if self._settings.input_file:
            # The keyboard holds one Enter, which is gone if the solution has read from it.
            stdin, keyboard = os.pipe()
            os.write(keyboard, b"\n")
            os.close(keyboard)
        elif is_unix_text(self._case.input):
            stdin = os.open(self._case.input, os.O_RDONLY)
            self._readable.append(str(self._case.input))  # as /dev/stdin
        else:
            return stack.enter_context(memory_file(read_test(self._case.input)))
        stack.callback(os.close, stdin)
        return stdin

    def run(self, seconds: float) -> Run:
        allowed, settings = self._policy(seconds), self._settings
        # The contest's rules hold for trusted code too; nothing else does.
        watched = not allowed.trusted or settings.names_files
        command = (*self._solution.command, *self._case.arguments)
        streams = self._stdin, self._stdout, self._stderr
        warden, is_python = self._rules if watched else None, bool(self._solution.script)
        job = Job(command, self._folder, allowed, streams, warden, is_python)
        return self._workspace.runner.run(job)

    def _policy(self, seconds: float) -> Policy:
        settings, files = self._settings, (*self._solution.readable, *self._readable)
        allowed = policy.solution(files, seconds, settings.limits.memory, settings.limits.output)
        if settings.output_file or settings.allows_writing:
            allowed = replace(allowed, writable=(*allowed.writable, str(self._folder)))
        return replace(allowed, trusted=self._workspace.runner.trusted)

    def _is_in_order(self) -> bool:
        return not (self._console_use() or self._is_flooding())

    def _console_use(self) -> str | None:
        read, written = self._settings.input_file, self._settings.output_file
        if written and size_of(self._stdout):
            return f"wrote to the console; the answer goes to {written}"
        if read:
            keyboard = select.poll()
            keyboard.register(self._stdin, select.POLLIN)
            if not keyboard.poll(0)[0][1] & select.POLLIN:
                return f"read from the console; the input is in {read}"
        return None

    def _is_flooding(self) -> bool:
        written = size_of(self._stdout) + size_of(self._stderr)
        if self._settings.output_file or self._settings.allows_writing:
            with suppress(FileNotFoundError), os.scandir(self._folder) as files:
                sizes = (f.stat().st_size for f in files if f.is_file(follow_symlinks=False))
                written += sum(sizes) - self._given
        return written > self._settings.limits.output

    def fault(self, run: Run, seconds: float) -> tuple[Verdict, str] | None:
        limits, status = self._settings.limits, run.ending.status
        if broken := self._rules.broken or self._console_use():
            return Verdict.RV, broken
        if status == -signal.SIGSYS:
            return Verdict.RV, "made a forbidden system call"
        if status == -signal.SIGXFSZ or self._is_flooding():
            return Verdict.OLE, f"wrote more than {limits.output / MB:g} MB"
        match run.excess:
            case Excess.MEMORY:
                return Verdict.MLE, f"used more than {limits.memory / MB:g} MB, its stack included"
            case Excess.TIME:
                return Verdict.TLE, f"used more than {seconds:g} s of CPU time"
            case Excess.SLEEP:
                return (
                    Verdict.TLE,
                    f"slept or waited for more than {seconds + policy.SLEEP_GRACE:g} s",
                )
            case Excess.THREADS:
                return Verdict.RV, f"started more than {policy.THREAD_LIMIT} threads"
        errors = tail_of(self._stderr)
        if status and (run.was_refused_memory or _OUT_OF_MEMORY.search(errors)):
            return Verdict.MLE, f"asked for far more than {limits.memory / MB:g} MB"
        if status:
            return Verdict.RTE, cause_of_crash(status, errors)
        if errors and self._settings.output_file:
            if self._solution.script and os.pread(self._stderr, 40, 0).startswith(_PYTHON_FAULTS):
                return Verdict.RTE, last_words(errors)
            return Verdict.RV, "wrote to the console, on standard error"
        return None

    def output(self) -> bytes | None:
        if self._settings.output_file is None:
            with open(self._stdout, "rb", buffering=0, closefd=False) as file:
                file.seek(0)
                return file.readall()
        path = self._folder / self._settings.output_file
        if not path.is_file():
            return None
        path.chmod(0o600)  # old code passed open() no mode
        return path.read_bytes()
