"""A problem's time limit: as stated, or else a multiple of its slowest right solution's time."""

import math
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.cache import cached_folder
from kletka.judge.languages import Language, language_of
from kletka.judge.package.fields import read_fields
from kletka.judge.package.problem import Problem
from kletka.judge.package.programs import programs_in
from kletka.judge.running.solution_run import attempt
from kletka.judge.running.workspace import open_workspace
from kletka.judge.solution import build
from kletka.judge.verdicts import Verdict
from kletka.languages.compile_error import CompileError

TRIAL_SECONDS = 60

# The later versions of the format count every submission that may not run out of time.
_NEVER_LATE = ("accepted", "wrong_answer", "run_time_error")


def time_limit(problem: Problem, *, trusted: bool = False) -> float:
    """Seconds of CPU time for a test."""
    return problem.settings.limits.time or _derived_limit(problem, trusted)


def _derived_limit(problem: Problem, trusted: bool) -> float:
    """Measured once for the same solutions and tests, so that every entry meets one limit."""
    limits, submissions = problem.settings.limits, list(_submissions(problem))

    def fill(folder: Path) -> None:
        (folder / "slowest").write_text(repr(_slowest(problem, submissions, trusted)))

    tests = [(c.name, c.arguments, *_version(c.input)) for c in problem.cases]
    cached = cached_folder((submissions, tests, problem.settings), fill)
    slowest = float((cached / "slowest").read_text())
    steps = max(math.ceil(slowest * limits.time_multiplier / limits.time_resolution), 1)
    return round(steps * limits.time_resolution, 6)


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _submissions(problem: Problem) -> Iterator[tuple[str, Language, bytes]]:
    root = problem.folder / "submissions"
    marks = read_fields(root / "submissions.yaml")
    left_out = [
        pattern
        for glob in marks.values
        if marks.section(glob).text("use_for_time_limit").lower() in ("false", "upper")
        for pattern in _alternatives(glob)
    ]
    for kind in _NEVER_LATE[: 1 if problem.settings.is_legacy else None]:
        for path in programs_in(root / kind):
            name, files = f"{kind}/{path.name}", problem.program(path)
            if len(files) == 1 and not any(
                fnmatchcase(n, p) for p in left_out for n in (name, kind)
            ):
                [(file_name, source)] = files.items()
                if isinstance(language := language_of(file_name, source), Language):
                    yield name, language, source


def _alternatives(glob: str) -> list[str]:
    """`a.{py,cpp}` is two patterns."""
    if not (braces := re.search(r"\{([^{}]*)\}", glob)):
        return [glob]
    start, end = glob[: braces.start()], glob[braces.end() :]
    return [whole for part in braces[1].split(",") for whole in _alternatives(start + part + end)]


def _slowest(
    problem: Problem, submissions: list[tuple[str, Language, bytes]], trusted: bool
) -> float:
    times, failures, has_right_one = [], [], False
    with open_workspace(problem, trusted=trusted) as workspace:
        for name, language, source in submissions:
            is_right = name.startswith("accepted/")
            try:
                solution = build(workspace, source, language)
            except CompileError as error:
                failures.append(f"{name}: {error.headline}")
                continue
            seconds = []
            for case in problem.cases:
                outcome, _, run = attempt(workspace, solution, case, TRIAL_SECONDS)
                if outcome.verdict is Verdict.TLE or (is_right and outcome.verdict != Verdict.AC):
                    failures.append(f"{name}, on {case.name}: {outcome.detail}")
                    break
                # One that works until an alarm rings would use all of that time on an idle machine.
                seconds.append(max(outcome.seconds, run.alarm_seconds))
            else:
                times += seconds
                has_right_one |= is_right
    if not has_right_one:
        raise InputError(
            f"{problem.folder}: no time limit is stated, and no solution in submissions/accepted "
            "in C, C++ or Python 3 runs to take one from; add `time_limit: SECONDS` under "
            "`limits:` in problem.yaml" + "".join(f"\n{failure}" for failure in failures)
        )
    return max(times)
