"""Checks a whole package: its files, statements, validators, submissions and time limit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kletka.errors import InputError
from kletka.judge.checking.submissions import SubmissionCheck, check_submission
from kletka.judge.checking.validation import check_inputs, output_errors
from kletka.judge.package.cases import ignored_tests
from kletka.judge.package.files import entries, is_inside
from kletka.judge.package.groups import GraderRules, Group
from kletka.judge.package.problem import Problem
from kletka.judge.package.submissions import read_submissions
from kletka.judge.running.case_runner import Runs
from kletka.judge.running.tools import ToolError
from kletka.judge.running.workspace import open_workspace
from kletka.judge.statement.rendering import statement_warnings
from kletka.judge.timing import time_limit_with_runs
from kletka.judge.verdicts import Verdict
from kletka.text import printable
from kletka.translation import gettext as _


@dataclass(frozen=True)
class PackageCheck:
    time_limit: float | None  # nothing if none could be found
    input_validators: tuple[str, ...]  # those that accept every test
    submissions: tuple[SubmissionCheck, ...]
    errors: tuple[str, ...]  # the package fails if there are any; submissions' faults are here too
    warnings: tuple[str, ...]

    @property
    def slowest_right(self) -> SubmissionCheck | None:
        """Of the submissions that must be in time."""
        return _slowest_right(self.submissions)

    @property
    def fastest_late(self) -> SubmissionCheck | None:
        """Of those that must be too slow."""
        return _fastest_late(self.submissions)


def check_package(
    problem: Problem,
    *,
    trusted: bool = False,
    seconds: float | None = None,
    on_submission: Callable[[SubmissionCheck], None] = lambda _: None,
) -> PackageCheck:
    """Takes as long as judging all its submissions does. Raises only for the machine's faults."""
    errors, warnings = [], [*_file_warnings(problem), *statement_warnings(problem)]
    checks: list[SubmissionCheck] = []
    passed: list[str] = []
    try:
        with open_workspace(problem, trusted=trusted) as workspace:
            inputs = check_inputs(workspace)
            passed, errors = inputs.passed, inputs.errors
            warnings += inputs.warnings
            errors += output_errors(workspace)
            runs: dict[str, Runs] = {}
            if not seconds:
                seconds, runs = time_limit_with_runs(problem, trusted=trusted)
            for submission in read_submissions(problem):
                try:
                    earlier = runs.pop(submission.name, None)
                    checks.append(check_submission(workspace, submission, seconds, earlier))
                except ToolError as error:
                    errors.append(
                        _("{name} gets no verdict: {error}").format(
                            name=submission.name, error=error
                        )
                    )
                else:
                    on_submission(checks[-1])
                    errors += (f"{submission.name}: {fault}" for fault in checks[-1].faults)
            errors += dict.fromkeys(_range_errors(problem, checks))
            warnings += _submission_warnings(problem, checks, seconds)
    except (InputError, ToolError) as error:
        errors.append(str(error))

    def tidy(lines: Sequence[str]) -> tuple[str, ...]:
        inside = (line.replace(f"{problem.folder}/", "") for line in lines)
        return tuple(printable(line.replace(f"{problem.folder}: ", "")) for line in inside)

    return PackageCheck(seconds, tuple(passed), tuple(checks), tidy(errors), tidy(warnings))


def _file_warnings(problem: Problem) -> Iterator[str]:
    for name in ("sample", "secret"):
        for path in ignored_tests(problem.folder / "data" / name):
            yield _("{path} is ignored; a name may have only letters, digits and _ . -").format(
                path=path
            )
    if all(case.is_sample for case in problem.cases):
        yield _("it has no hidden tests")
    for path in entries(problem.folder):
        if path.stem == "problem" and not is_inside(problem.folder, path):
            yield _("{path} is not shown: it is a link that leads outside the package").format(
                path=path
            )


def _range_errors(problem: Problem, checks: Sequence[SubmissionCheck]) -> Iterator[str]:
    ranges = {
        group.name: group.rules.range
        for group in problem.root.walk()
        if isinstance(group, Group) and isinstance(group.rules, GraderRules)
    }
    for check in checks:
        if (judgement := check.judgement) and judgement.score is not None and ranges:
            scores = [(g.name, g.verdict, g.score) for g in judgement.groups]
            for name, verdict, score in [*scores, ("", judgement.verdict, judgement.score)]:
                low, high = ranges[name]
                if verdict is Verdict.AC and not low <= score <= high:
                    yield _(
                        "data/{name} can score {score}, outside its range, {low} to {high}"
                    ).format(name=name, score=f"{score:g}", low=f"{low:g}", high=f"{high:g}")


def _submission_warnings(
    problem: Problem, checks: Sequence[SubmissionCheck], seconds: float
) -> Iterator[str]:
    limits = problem.settings.limits
    if not any(it.judgement and it.name.startswith("accepted/") for it in checks):
        yield _("no accepted submission was run, so nothing shows that the tests are right")
    for check in checks:
        if check.needs_pypy:
            yield _("{name} is too slow or too deep for Python, and was judged in PyPy").format(
                name=check.name
            )
    # A derived limit is a multiple of this very time, give or take the machine's noise.
    right = _slowest_right(checks)
    if right and limits.time and (right.lower_bound or 0) * limits.time_multiplier > seconds:
        yield (
            _(
                "the time limit of {seconds} s is under {times} times the {slowest} s of {name}"
            ).format(
                seconds=f"{seconds:g}",
                times=f"{limits.time_multiplier:g}",
                slowest=f"{right.lower_bound:.2f}",
                name=right.name,
            )
        )
    late = _fastest_late(checks)
    if late and seconds < (late.upper_bound or 0) < seconds * limits.time_margin:
        yield (
            _(
                "{name} takes {seconds} s, under {times} times the time limit, so "
                "it may pass on a faster machine"
            ).format(
                name=late.name, seconds=f"{late.upper_bound:.2f}", times=f"{limits.time_margin:g}"
            )
        )


def _slowest_right(checks: Sequence[SubmissionCheck]) -> SubmissionCheck | None:
    timed = (check for check in checks if check.lower_bound is not None)
    return max(timed, key=lambda check: check.lower_bound or 0, default=None)


def _fastest_late(checks: Sequence[SubmissionCheck]) -> SubmissionCheck | None:
    timed = (check for check in checks if check.upper_bound is not None)
    return min(timed, key=lambda check: check.upper_bound or 0, default=None)
