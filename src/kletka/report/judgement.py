"""A judgement, for the terminal and as JSON."""

from collections.abc import Iterator

from kletka.judge.verdicts import CaseResult, Judgement, Verdict
from kletka.messages import Phrase
from kletka.sandbox.policy import MB
from kletka.text import printable
from kletka.translation import in_language

_MEANINGS = {
    Verdict.AC: Phrase("verdict-ac", "accepted"),
    Verdict.WA: Phrase("verdict-wa", "wrong answer"),
    Verdict.TLE: Phrase("verdict-tle", "time limit exceeded"),
    Verdict.MLE: Phrase("verdict-mle", "memory limit exceeded"),
    Verdict.OLE: Phrase("verdict-ole", "output limit exceeded"),
    Verdict.RTE: Phrase("verdict-rte", "run-time error"),
    Verdict.CE: Phrase("verdict-ce", "compile error"),
    Verdict.RV: Phrase("verdict-rv", "rule violation"),
}
_ON_TEST = Phrase("judged-on-test", "{verdict} on test {test}: {cause}")
_ON_ONE_TEST = Phrase("judged-on-one-test", "{verdict} on its one test")
_ON_ALL_TESTS = Phrase("judged-on-all-tests", "{verdict} on all {count} tests")
_USAGE = Phrase("judged-usage", "{seconds} s {megabytes} MB")
_OF = Phrase("judged-part-of", "{part} of {whole}")
_SCORE = Phrase("judged-score", "Score: {score}")


def judgement_lines(judgement: Judgement, test_count: int, best: float | None) -> Iterator[str]:
    """A line a test and, in a scored problem, a line a group; then the verdict."""
    tests, verdict = judgement.tests, f"{judgement.verdict}: {_MEANINGS[judgement.verdict]()}"
    if not tests:
        yield from (judgement.compiler_message, verdict)
        return
    names = [*(test.name for test in tests), *(group.name for group in judgement.groups)]
    width = max(len(printable(name)) for name in names)
    for test in tests:
        usage = _USAGE(seconds=f"{test.seconds:6.3f}", megabytes=f"{test.memory / MB:5.0f}")
        yield f"{printable(test.name):<{width}}  {test.verdict:<3} {usage}"
    for group in judgement.groups:
        score = _score(group.score, group.best_score)
        yield f"{printable(group.name):<{width}}  {group.verdict:<3} {score}"
    if failure := judgement.failure:
        # A scored problem's judging skips tests, so their numbers would tell nothing.
        number = _OF(part=tests.index(failure) + 1, whole=test_count)
        where = number if judgement.score is None else printable(failure.name)
        yield str(_ON_TEST(verdict=verdict, test=where, cause=failure.detail))
    elif all(test.verdict is Verdict.AC for test in tests) and judgement.verdict is Verdict.AC:
        yield str(
            (_ON_ONE_TEST if test_count == 1 else _ON_ALL_TESTS)(verdict=verdict, count=test_count)
        )
    else:
        yield verdict
    if judgement.score is not None:
        yield str(_SCORE(score=_score(judgement.score, best)))


@in_language("en")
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
    return f"{score:.10g}" if best is None else str(_OF(part=f"{score:.10g}", whole=f"{best:.10g}"))
