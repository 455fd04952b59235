"""Judges one solution: every test in turn, up to the first that fails."""

from collections.abc import Sequence
from dataclasses import replace

from kletka.judge.comparison import Comparison
from kletka.judge.languages import Language
from kletka.judge.package.cases import Case
from kletka.judge.package.files import read_test
from kletka.judge.package.problem import Problem
from kletka.judge.running.solution_run import attempt
from kletka.judge.running.validators import Validator, build_validator
from kletka.judge.running.workspace import Workspace, open_workspace
from kletka.judge.solution import build, shown_message
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import CaseResult, Judgement, Verdict
from kletka.languages.compile_error import CompileError
from kletka.text import printable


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
    outcomes: list[CaseResult] = []
    with open_workspace(problem, trusted=trusted) as workspace:
        validators = [build_validator(workspace, path) for path in problem.validators]
        try:
            solution = build(workspace, source, language)
        except CompileError as error:
            return Judgement(Verdict.CE, shown_message(error, file_name), ())
        for case in problem.cases:
            outcome, output, _ = attempt(workspace, solution, case, seconds)
            if outcome.verdict is Verdict.AC and (
                wrong := _check(workspace, validators, case, output)
            ):
                outcome = replace(outcome, verdict=Verdict.WA, detail=wrong)
            outcomes.append(replace(outcome, detail=printable(outcome.detail)))
            if outcome.verdict is not Verdict.AC:
                break
    return Judgement(outcomes[-1].verdict, "", tuple(outcomes))


def _check(
    workspace: Workspace, validators: Sequence[Validator], case: Case, output: bytes
) -> str | None:
    if not validators:
        comparison = Comparison.from_flags(case.validator_flags)
        return comparison.difference(output, read_test(case.answer))
    return next(filter(None, (v.objection(workspace, case, output) for v in validators)), None)
