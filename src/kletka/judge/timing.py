"""A problem's time limit: as stated, or else a multiple of its slowest right solution's time."""

import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.cache import cached_folder
from kletka.judge.package.cases import Case
from kletka.judge.package.problem import Problem
from kletka.judge.package.submissions import Submission, read_submissions
from kletka.judge.running.case_runner import CaseRunner, Runs, submission_runner
from kletka.judge.running.tools import ToolError
from kletka.judge.running.workspace import open_workspace
from kletka.judge.verdicts import Verdict
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Language

LONGEST_SECONDS = 60  # for an author's solution on a test, while the limit is being found


class _UnfitError(Exception):
    """Why a solution can't be timed."""


def time_limit(problem: Problem, *, trusted: bool = False) -> float:
    """Seconds of CPU time for a test."""
    return problem.settings.limits.time or _derived_limit(problem, trusted, None)


def time_limit_with_runs(problem: Problem, *, trusted: bool) -> tuple[float, dict[str, Runs]]:
    """Also the runs that finding it took, by submission, so that a check needn't repeat them."""
    runs: dict[str, Runs] = {}
    with suppress(ToolError):  # the check will find it again, and say whose output it came from
        return problem.settings.limits.time or _derived_limit(problem, trusted, runs), runs
    return time_limit(problem, trusted=trusted), {}


def _derived_limit(problem: Problem, trusted: bool, runs: dict[str, Runs] | None) -> float:
    """Measured once for the same solutions and tests, so that every entry meets one limit.

    Outputs are checked only if there are `runs` to fill.
    """
    limits = problem.settings.limits
    timed = [
        (submission, cases)
        for submission in read_submissions(problem)
        if isinstance(submission.language, Language) and (cases := _timed_on(problem, submission))
    ]

    def fill(folder: Path) -> None:
        (folder / "slowest").write_text(repr(_slowest(problem, timed, trusted, runs)))

    sources = [(it.name, it.language, it.source, [c.name for c in cases]) for it, cases in timed]
    tests = [(c.name, c.options.arguments, *_version(c.input)) for c in problem.cases]
    cached = cached_folder((sources, tests, problem.settings), fill)
    slowest = float((cached / "slowest").read_text())
    steps = max(math.ceil(slowest * limits.time_multiplier / limits.time_resolution), 1)
    return round(steps * limits.time_resolution, 6)


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _timed_on(problem: Problem, submission: Submission) -> list[Case]:
    rules = [rule for rule in submission.rules if rule.is_lower_bound]
    return [case for case in problem.cases if any(rule.covers(case.name) for rule in rules)]


def _slowest(
    problem: Problem,
    timed: list[tuple[Submission, list[Case]]],
    trusted: bool,
    runs: dict[str, Runs] | None,
) -> float:
    times, failures = {}, []
    with open_workspace(problem, trusted=trusted) as workspace:
        for submission, cases in timed:
            try:
                runner = submission_runner(workspace, submission, LONGEST_SECONDS)
                if runs is not None:
                    runs[submission.name] = runner.done
                elif not (problem.settings.is_interactive or problem.settings.passes > 1):
                    runner = replace(runner, checks_output=False)
                times[submission.name] = _seconds(runner, submission, cases)
            except CompileError as error:
                failures.append(f"{submission.name}: {error.headline()}")
            except _UnfitError as error:
                failures.append(f"{submission.name}, {error}")
    # The times of wrong solutions alone say nothing of what a right one needs.
    if all(name.startswith(("wrong_answer/", "run_time_error/")) for name in times):
        raise InputError(
            f"{problem.folder}: no time limit is stated, and no solution in submissions/accepted "
            "that counts for it runs here; add `time_limit: SECONDS` under `limits:` in "
            "problem.yaml" + "".join(f"\n{failure}" for failure in failures)
        )
    return max(times.values())


def _seconds(runner: CaseRunner, submission: Submission, cases: list[Case]) -> float:
    slowest = 0.0
    for case in cases:
        usage = runner.run(case).usage
        if usage.fault:
            verdict, cause = usage.fault
            rules = (rule for rule in submission.rules if rule.covers(case.name))
            if verdict is Verdict.TLE or any(verdict.in_format not in r.permitted for r in rules):
                raise _UnfitError(f"on {case.name}: {cause}")
        slowest = max(slowest, usage.needed_seconds)
    return slowest
