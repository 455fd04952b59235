"""The check of a problem package, for the terminal and as JSON."""

from collections.abc import Iterator

from kletka.judge.checking.package import PackageCheck
from kletka.judge.checking.submissions import SubmissionCheck
from kletka.judge.package.problem import Problem
from kletka.text import printable


def submission_line(check: SubmissionCheck, width: int) -> str:
    name = f"{printable(check.name):<{width}}"
    if (judgement := check.judgement) is None:
        return f"{name}  skipped: {printable(check.skipped)}"
    score = "" if judgement.score is None else f" {judgement.score:>7g}"
    expected = f"expected {check.expected}" if check.expected else ""
    mark = "  <- wrong" if check.faults else ""
    return (
        f"{name}  {judgement.verdict:<3}{score} {check.seconds:7.3f} s  {expected}{mark}".rstrip()
    )


def summary_lines(problem: Problem, check: PackageCheck) -> Iterator[str]:
    for name in check.input_validators:
        yield f"{name} accepts every test"
    if limit := check.time_limit:
        yield f"Time limit: {limit:g} s"
        if (right := check.slowest_right) and right.lower_bound is not None:
            share = f"{right.lower_bound:.2f} s, {right.lower_bound / limit:.0%} of it"
            yield f"  the slowest that must be in time, {right.name}: {share}"
        if (late := check.fastest_late) and late.upper_bound is not None:
            margin = problem.settings.limits.time_margin
            share = f"{late.upper_bound:.2f} s, {late.upper_bound / limit:.0%} of it"
            share = f"over {margin:.0%} of it" if late.upper_bound >= limit * margin else share
            yield f"  the fastest that must be too slow, {late.name}: {share}"
    yield from (f"warning: {line}" for line in check.warnings)
    yield from (f"error: {line}" for line in check.errors)
    yield "The package fails its check" if check.errors else "The package passes its check"


def check_json(check: PackageCheck) -> dict[str, object]:
    return {
        "ok": not check.errors,
        "time_limit": check.time_limit,
        "submissions": [submission_json(submission) for submission in check.submissions],
        "errors": check.errors,
        "warnings": check.warnings,
    }


def submission_json(check: SubmissionCheck) -> dict[str, object]:
    judgement = check.judgement
    return {
        "name": check.name,
        "expected": check.expected,
        "verdict": judgement and judgement.verdict,
        "score": judgement and judgement.score,
        "seconds": check.seconds,
        "ok": judgement and not check.faults,
    }
