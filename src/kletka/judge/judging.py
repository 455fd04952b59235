"""Judges one solution on one problem."""

from kletka.judge.grading import grade
from kletka.judge.languages import Language
from kletka.judge.package.problem import Problem
from kletka.judge.running.case_runner import build_case_runner
from kletka.judge.running.workspace import open_workspace
from kletka.judge.solution import shown_message
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import Judgement, Verdict
from kletka.languages.compile_error import CompileError


def judge(
    problem: Problem,
    source: bytes,
    language: Language,
    *,
    file_name: str,
    trusted: bool = False,
    seconds: float | None = None,
) -> Judgement:
    """`seconds` takes the place of the problem's own time limit."""
    seconds = seconds or time_limit(problem, trusted=trusted)
    with open_workspace(problem, trusted=trusted) as workspace:
        try:
            runner = build_case_runner(workspace, source, language, file_name, seconds)
        except CompileError as error:
            return compile_error(problem, error, file_name)
        return grade(workspace, runner.run)


def compile_error(problem: Problem, error: CompileError, file_name: str) -> Judgement:
    score = 0 if problem.settings.is_scoring else None
    return Judgement(Verdict.CE, shown_message(error, file_name), score=score)
