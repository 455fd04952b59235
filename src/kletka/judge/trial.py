"""Runs a solution on one test, and says whether it stayed within the limits and the rules."""

import os
import re
import select
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kletka.errors import InputError
from kletka.judge import contents
from kletka.judge.cases import Case
from kletka.judge.file_rules import FileRules
from kletka.judge.languages import Language
from kletka.judge.problem import Package
from kletka.judge.solution import SCRIPT, SYNTAX_CHECK, Solution, build
from kletka.judge.streams import memory_file, size_of, tail_of
from kletka.judge.verdicts import Outcome, Verdict
from kletka.sandbox import batch, policy
from kletka.sandbox.batch import Excess, Job, Run, Runner
from kletka.sandbox.compiler import MESSAGE_LIMIT, CompileError
from kletka.sandbox.policy import MB, Policy

_OUT_OF_MEMORY = re.compile(r"^MemoryError\b|std::bad_alloc", re.MULTILINE)
_PYTHON_FAULT = re.compile(r"Exception in thread |Exception ignored ")
_SIGNALS: dict[int, str] = {
    signal.SIGSEGV: "used a bad address: an index out of range, or a null or stray pointer",
    signal.SIGFPE: "divided by zero",
    signal.SIGABRT: "aborted",
}


class Attempt(NamedTuple):
    outcome: Outcome  # `AC` here means only that there is an output to check
    output: bytes
    run: Run


@dataclass(frozen=True)
class Bench:
    """Where one solution is tried: a host for its processes, and a folder that is wiped after."""

    problem: Package
    runner: Runner
    scratch: Path

    def prepare(self, source: bytes, language: Language) -> Solution:
        """Raises `CompileError`."""
        solution = build(self.problem, source, language, trusted=self.runner.trusted)
        if solution.script:
            self._check_syntax(solution)
        return solution

    def _check_syntax(self, solution: Solution) -> None:
        """In a run of its own, which has no test to give away."""
        limits = self.problem.settings.limits
        allowed = policy.author_tool((), limits.compilation_time, limits.compilation_memory, MB)
        allowed = replace(allowed, trusted=self.runner.trusted)
        with memory_file(solution.files[SCRIPT]) as code, memory_file() as log:
            job = Job(SYNTAX_CHECK, self.scratch, allowed, (code, log, log), is_python=True)
            run = self.runner.run(job)
            if run.ending.status:
                message = os.pread(log, MESSAGE_LIMIT, 0)
                raise CompileError(message or b"error: too large or too deep to compile")

    def attempt(self, solution: Solution, case: Case, seconds: float) -> Attempt:
        with ExitStack() as stack:
            trial = _Trial(self, solution, case, stack)
            run = trial.run(seconds)
            verdict, detail = trial.fault(run, seconds) or (Verdict.AC, "")
            output = trial.output() if verdict is Verdict.AC else b""
        if output is None:
            verdict, detail = Verdict.WA, f"did not create {self.problem.output_file}"
        used = run.ending.seconds, run.ending.peak_memory
        outcome = Outcome(case.name, case.is_sample, verdict, *used, detail)
        return Attempt(outcome, output or b"", run)


@contextmanager
def bench(problem: Package, *, trusted: bool) -> Iterator[Bench]:
    if not trusted:
        _require_hidden(problem.folder)
    with (
        tempfile.TemporaryDirectory(prefix="kletka-judge-") as scratch,
        batch.runner(trusted=trusted) as runner,
    ):
        yield Bench(problem, runner, Path(scratch).resolve())


def _require_hidden(folder: Path) -> None:
    for public in policy.open_to_all():
        if folder.is_relative_to(public):
            raise InputError(f"{folder}: solutions can read {public}; move the problem out of it")


class _Trial:
    """One run, with its folder and its three streams."""

    def __init__(self, bench: Bench, solution: Solution, case: Case, stack: ExitStack) -> None:
        self._bench, self._solution, self._case = bench, solution, case
        self._settings = settings = bench.problem.settings
        self._folder = bench.scratch / "work"
        self._folder.mkdir()
        stack.callback(shutil.rmtree, self._folder)
        given = solution.files | (contents.files_of(case.files) if case.files else {})
        if settings.input_file:
            given[settings.input_file] = contents.read_test(case.input)
        contents.write_files(self._folder, given)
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
        elif contents.is_unix_text(self._case.input):
            stdin = os.open(self._case.input, os.O_RDONLY)
            self._readable.append(str(self._case.input))  # as /dev/stdin
        else:
            return stack.enter_context(memory_file(contents.read_test(self._case.input)))
        stack.callback(os.close, stdin)
        return stdin

    def run(self, seconds: float) -> Run:
        allowed, settings = self._policy(seconds), self._settings
        # The contest's rules hold for trusted code too; nothing else does.
        watched = not allowed.trusted or settings.input_file or settings.output_file
        command = (*self._solution.command, *self._case.arguments)
        streams = self._stdin, self._stdout, self._stderr
        warden, is_python = self._rules if watched else None, bool(self._solution.script)
        job = Job(command, self._folder, allowed, streams, warden, is_python)
        return self._bench.runner.run(job)

    def _policy(self, seconds: float) -> Policy:
        settings, files = self._settings, (*self._solution.readable, *self._readable)
        allowed = policy.solution(files, seconds, settings.limits.memory, settings.limits.output)
        if settings.output_file or settings.allows_writing:
            allowed = replace(allowed, writable=(*allowed.writable, str(self._folder)))
        return replace(allowed, trusted=self._bench.runner.trusted)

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
            return Verdict.RTE, _crash(status, errors)
        if errors and self._settings.output_file:
            if self._solution.script and _PYTHON_FAULT.match(
                os.pread(self._stderr, 40, 0).decode("latin-1")
            ):
                return Verdict.RTE, _last_words(errors)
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


def _crash(status: int, errors: str) -> str:
    words = _last_words(errors)
    if "Traceback (most recent call last)" in errors:
        return words
    if status < 0:
        cause = f"{_SIGNALS.get(-status, 'died')} ({signal.strsignal(-status)})"
    else:
        cause = f"exited with status {status}, not 0"
    return f"{cause}: {words}" if words else cause


def _last_words(errors: str) -> str:
    words = " ".join(errors.strip().rpartition("\n")[2].split())[:300]
    words = re.sub(r"^\w+: \w+\.cpp:(\d+): .*?: (?=Assertion)", r"line \1: ", words)
    if lines := re.findall(rf'{re.escape(SCRIPT)}", line (\d+)', errors):
        words += f" (line {lines[-1]})"
    return words + "; there is only the standard library" * words.startswith("ModuleNotFound")
