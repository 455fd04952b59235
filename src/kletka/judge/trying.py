"""Runs a solution for its author to look at: on a problem's samples, or on the author's input."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.judge.package.cases import Case, Options
from kletka.judge.package.problem import Problem
from kletka.judge.running.case_runner import CaseRunner, build_case_runner
from kletka.judge.running.solution_run import SolutionRun
from kletka.judge.running.workspace import open_workspace
from kletka.judge.verdicts import Verdict
from kletka.languages.language import Language
from kletka.messages import Message
from kletka.sandbox.policy import KB
from kletka.text import decode, printable, read_head

SHOWN_LIMIT = 8 * KB  # of each input and output
_SAMPLE_LIMIT = 20


@dataclass(frozen=True)
class TriedCase:
    verdict: Verdict | None  # nothing for a run that ended well, but has no answer to be held to
    cause: Message | None
    seconds: float
    memory: int
    output: str
    errors: str
    given: str = ""
    answer: str = ""


def try_solution(
    problem: Problem,
    source: bytes,
    language: Language,
    file_name: str,
    seconds: float,
    own_input: bytes | None = None,
) -> list[TriedCase]:
    """No hidden test is read. The samples stop at one that is too slow. Raises `CompileError`."""
    samples = [case for case in problem.cases if case.is_sample][:_SAMPLE_LIMIT]
    with open_workspace(problem, trusted=False) as workspace:
        runner = build_case_runner(workspace, source, language, file_name, seconds)
        if own_input is not None:
            return [_on_own_input(runner, own_input, samples[0].options if samples else Options())]
        tried: list[TriedCase] = []
        for case in samples:
            tried.append(_on_sample(runner, case))
            if tried[-1].verdict is Verdict.TLE:
                break
        return tried


def _on_sample(runner: CaseRunner, case: Case) -> TriedCase:
    printed: list[tuple[bytes, bytes]] = []
    watched = replace(runner, after_pass=lambda run: printed.append(run.printed(SHOWN_LIMIT)))
    result, shown = watched.run(case).result(case), runner.workspace.problem.as_shown(case)
    output, errors = map(_text, printed[-1] if printed else (b"", b""))
    given, answer = map(_head, shown) if shown else ("", "")
    usage = result.seconds, result.memory
    return TriedCase(result.verdict, result.cause, *usage, output, errors, given, answer)


def _on_own_input(runner: CaseRunner, given: bytes, options: Options) -> TriedCase:
    """With no validator, so an interactive solution reads this in place of the judge's lines."""
    workspace, seconds = runner.workspace, runner.seconds
    with ExitStack() as stack:
        path = stack.enter_context(workspace.folder("own", {"own.in": given})) / "own.in"
        case = Case("own", path, path, None, options)
        run = SolutionRun(workspace, runner.solution, case, seconds, seconds, stack)
        usage, _ = run.on_file(path)
        output, errors = map(_text, run.printed(SHOWN_LIMIT))
        verdict, cause = usage.fault or (None, None)
        return TriedCase(verdict, cause, usage.seconds, usage.memory, output, errors, _head(path))


def _head(path: Path) -> str:
    head = read_head(str(path), SHOWN_LIMIT + 1)
    return _text(head[:SHOWN_LIMIT]) + ("…" if len(head) > SHOWN_LIMIT else "")


def _text(content: bytes) -> str:
    return printable(decode(content).replace("\r\n", "\n"))
