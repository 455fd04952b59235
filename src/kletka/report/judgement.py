"""A judgement, for the terminal."""

from collections.abc import Iterator

from kletka.judge.verdicts import Judgement, Verdict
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


def judgement_lines(judgement: Judgement, test_count: int) -> Iterator[str]:
    """A line a test, then the verdict."""
    tests, verdict = judgement.tests, f"{judgement.verdict}: {_MEANINGS[judgement.verdict]}"
    if not tests:
        yield from (judgement.compiler_message, verdict)
        return
    width = max(len(printable(test.name)) for test in tests)
    for test in tests:
        usage = f"{test.seconds:6.3f} s {test.memory / MB:5.0f} MB"
        yield f"{printable(test.name):<{width}}  {test.verdict:<3} {usage}"
    if judgement.verdict is Verdict.AC:
        yield f"{verdict} on {'its one test' if test_count == 1 else f'all {test_count} tests'}"
    else:
        yield f"{verdict} on test {len(tests)} of {test_count}: {tests[-1].detail}"
