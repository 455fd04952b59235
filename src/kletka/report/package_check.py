"""The check of a problem package, for the terminal and as JSON."""

from collections.abc import Iterator

from kletka.judge.checking.package import PackageCheck
from kletka.judge.checking.submissions import SubmissionCheck
from kletka.judge.package.problem import Problem
from kletka.text import printable
from kletka.translation import gettext as _


def submission_line(check: SubmissionCheck, width: int) -> str:
    name = f"{printable(check.name):<{width}}"
    if (judgement := check.judgement) is None:
        return _("{name}  skipped: {skipped}").format(name=name, skipped=printable(check.skipped))
    score = "" if judgement.score is None else f" {judgement.score:>7g}"
    expected = _("expected {expected}").format(expected=check.expected) if check.expected else ""
    mark = _("  <- wrong") if check.faults else ""
    return (
        f"{name}  {judgement.verdict:<3}{score} {check.seconds:7.3f} s  {expected}{mark}".rstrip()
    )


def summary_lines(problem: Problem, check: PackageCheck) -> Iterator[str]:
    for name in check.input_validators:
        yield _("{name} accepts every test").format(name=name)
    if limit := check.time_limit:
        yield _("Time limit: {limit} s").format(limit=f"{limit:g}")
        if (right := check.slowest_right) and right.lower_bound is not None:
            yield _("  the slowest that must be in time, {name}: {share}").format(
                name=right.name, share=_share(right.lower_bound, limit)
            )
        if (late := check.fastest_late) and late.upper_bound is not None:
            margin = problem.settings.limits.time_margin
            share = (
                _("over {margin} of it").format(margin=f"{margin:.0%}")
                if late.upper_bound >= limit * margin
                else _share(late.upper_bound, limit)
            )
            yield _("  the fastest that must be too slow, {name}: {share}").format(
                name=late.name, share=share
            )
    yield from (_("warning: {line}").format(line=line) for line in check.warnings)
    yield from (_("error: {line}").format(line=line) for line in check.errors)
    yield _("The package fails its check") if check.errors else _("The package passes its check")


def _share(seconds: float, limit: float) -> str:
    return _("{seconds} s, {share} of it").format(
        seconds=f"{seconds:.2f}", share=f"{seconds / limit:.0%}"
    )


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
