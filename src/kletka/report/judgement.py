"""A judgement, for the terminal and as JSON."""

from collections.abc import Iterator

from kletka.judge.verdicts import CaseResult, Judgement, Verdict
from kletka.sandbox.policy import MB
from kletka.text import printable

_MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.RTE: "run-time error",
    Verdict.CE: "compile error",
    Verdict.RV: "rule violation",
}


def judgement_lines(judgement: Judgement, test_count: int, best: float | None) -> Iterator[str]:
    """A line a test and, in a scored problem, a line a group; then the verdict."""
    tests, verdict = judgement.tests, f"{judgement.verdict}: {_MEANINGS[judgement.verdict]}"
    if not tests:
        yield from (judgement.compiler_message, verdict)
        return
    names = [*(test.name for test in tests), *(group.name for group in judgement.groups)]
    width = max(len(printable(name)) for name in names)
    for test in tests:
        usage = f"{test.seconds:6.3f} s {test.memory / MB:5.0f} MB"
        yield f"{printable(test.name):<{width}}  {test.verdict:<3} {usage}"
    for group in judgement.groups:
        score = _score(group.score, group.best_score)
        yield f"{printable(group.name):<{width}}  {group.verdict:<3} {score}"
    if failure := judgement.failure:
        where = f"{tests.index(failure) + 1} of {test_count}"
        # Where judging goes on after a failure, it skips tests too.
        where = where if judgement.score is None else printable(failure.name)
        yield f"{verdict} on test {where}: {failure.detail}"
    elif all(test.verdict is Verdict.AC for test in tests) and judgement.verdict is Verdict.AC:
        yield f"{verdict} on {'its one test' if test_count == 1 else f'all {test_count} tests'}"
    else:
        yield verdict
    if judgement.score is not None:
        yield f"Score: {_score(judgement.score, best)}"


def judgement_json(judgement: Judgement, time_limit: float) -> dict[str, object]:
    report: dict[str, object] = {
        "verdict": judgement.verdict,
        "compiler_message": judgement.compiler_message,
        "tests": [_test_json(test) for test in judgement.tests],
        "time_limit": time_limit,
    }
    if judgement.score is not None:
        groups = [
            {"name": g.name, "verdict": g.verdict, "score": g.score} for g in judgement.groups
        ]
        report |= {"score": judgement.score, "groups": groups}
    return report


def _test_json(test: CaseResult) -> dict[str, object]:
    keys = ("name", "is_sample", "verdict", "seconds", "memory", "detail", "score")
    return {key: value for key in keys if (value := getattr(test, key)) is not None}


def _score(score: float, best: float | None) -> str:
    return f"{score:.10g}" if best is None else f"{score:.10g} of {best:.10g}"
