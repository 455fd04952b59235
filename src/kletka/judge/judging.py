"""Judges one solution on one problem."""

from kletka.judge.grading import grade
from kletka.judge.package.problem import Problem
from kletka.judge.running.case_runner import build_case_runner
from kletka.judge.running.workspace import open_workspace
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import Judgement, Verdict
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Language


def judge(
    problem: Problem,
    source: bytes,
    language: Language,
    *,
    file_name: str,
    trusted: bool = False,
    seconds: float | None = None,
) -> Judgement:
    """`source` is one file or a zip. `seconds` takes the place of the problem's own time limit."""
    seconds = seconds or time_limit(problem, trusted=trusted)
    with open_workspace(problem, trusted=trusted) as workspace:
        try:
            runner = build_case_runner(workspace, source, language, file_name, seconds)
        except CompileError as error:
            return compile_error(problem, error)
        return grade(workspace, runner.run)


def compile_error(problem: Problem, error: CompileError) -> Judgement:
    score = 0 if problem.settings.is_scoring else None
    return Judgement(Verdict.CE, error.in_full(), score=score)
