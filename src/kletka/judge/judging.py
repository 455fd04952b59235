"""Judges one solution: every test in turn, up to the first that fails."""

from collections.abc import Sequence
from dataclasses import replace

from kletka.judge.cases import Case
from kletka.judge.comparison import Comparison
from kletka.judge.contents import read_test
from kletka.judge.languages import Language
from kletka.judge.package import Problem
from kletka.judge.solution import shown_message
from kletka.judge.trial import Bench, bench
from kletka.judge.validators import Validator, build_validator
from kletka.judge.verdicts import Judgement, Outcome, Verdict
from kletka.sandbox.compiler import CompileError
from kletka.text import printable

__all__ = ["Judgement", "Language", "Outcome", "Verdict", "judge"]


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
    seconds = seconds or problem.time_limit(trusted=trusted)
    outcomes: list[Outcome] = []
    with bench(problem, trusted=trusted) as place:
        validators = [build_validator(place, path) for path in problem.validators]
        try:
            solution = place.prepare(source, Language(language))
        except CompileError as error:
            return Judgement(Verdict.CE, shown_message(error, file_name), ())
        for case in problem.cases:
            outcome, output, _ = place.attempt(solution, case, seconds)
            if outcome.verdict is Verdict.AC and (wrong := _check(place, validators, case, output)):
                outcome = replace(outcome, verdict=Verdict.WA, detail=wrong)
            outcomes.append(replace(outcome, detail=printable(outcome.detail)))
            if outcome.verdict is not Verdict.AC:
                break
    return Judgement(outcomes[-1].verdict, "", tuple(outcomes))


def _check(place: Bench, validators: Sequence[Validator], case: Case, output: bytes) -> str | None:
    if not validators:
        return Comparison.from_flags(case.validator_flags).difference(
            output, read_test(case.answer)
        )
    return next(filter(None, (v.objection(place, case, output) for v in validators)), None)
