"""How many real problem packages the judge takes, and how many submissions get their due.

Each PATH is a package, or a folder with packages at any depth. A submission is right if it meets
what its folder, or submissions.yaml, demands by the format's text. Results are added to a log as
they come, and the same command carries on from there, though a time limit that was still being
found is found anew. Submissions that were skipped for their language are tried again; `--redo`
tries the wrong ones and the refused packages again too.
"""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kletka.errors import InputError, MachineError
from kletka.judge.checking.submissions import check_submission
from kletka.judge.package.reader import read_problem
from kletka.judge.package.submissions import read_submissions
from kletka.judge.running.tools import ToolError, build_tool
from kletka.judge.running.workspace import open_workspace
from kletka.judge.timing import time_limit_with_runs
from kletka.report.package_check import submission_json


class Log:
    """JSON Lines. The last line about a package, or about one of its submissions, holds."""

    def __init__(self, path: Path) -> None:
        self._path = path
        lines = map(json.loads, path.read_text().splitlines() if path.exists() else [])
        self.rows = {(row["package"], row["name"]): row for row in lines}

    def add(self, package: Path, name: str = "", **row: object) -> None:
        self.rows[str(package), name] = row = {"package": str(package), "name": name, **row}
        with self._path.open("a") as file:
            print(json.dumps(row), file=file)

    def is_done(self, package: Path, name: str, redo: bool) -> bool:
        is_right = self.rows.get((str(package), name), {}).get("ok")
        return bool(is_right) if redo else is_right is not None

    def time_limit(self, package: Path) -> float | None:
        return self.rows.get((str(package), ""), {}).get("time_limit")

    def about(self, package: Path) -> list[dict]:
        return [row for (path, _), row in self.rows.items() if path == str(package)]


def packages(path: Path) -> Iterator[Path]:
    """Those that come with tests: some examples have only a recipe for them."""
    for settings in sorted(path.resolve().rglob("problem.yaml")):
        recipes = ("generators/generators.yaml", "data/generator.sh")
        is_generated = any((settings.parent / recipe).exists() for recipe in recipes)
        if any((settings.parent / ("data/secret" if is_generated else "data")).rglob("*.in")):
            yield settings.parent


def measure(package: Path, log: Log, redo: bool) -> None:
    try:
        problem, runs = read_problem(package), {}
        with open_workspace(problem, trusted=False) as workspace:
            if not (seconds := log.time_limit(package)):
                for tool in filter(None, (*problem.validators, problem.grader)):
                    build_tool(workspace, tool)
                seconds, runs = time_limit_with_runs(problem, trusted=False)
                log.add(package, ok=True, time_limit=seconds)
            for submission in read_submissions(problem):
                if not log.is_done(package, name := submission.name, redo):
                    try:
                        check = check_submission(workspace, submission, seconds, runs.get(name))
                        why = check.skipped or check.faults
                        log.add(package, **submission_json(check), why=why, pypy=check.needs_pypy)
                    except ToolError as error:
                        log.add(package, name, ok=False, expected="?", why=[str(error)])
    except (InputError, ToolError) as error:
        log.add(package, ok=False, why=[str(error)])
    except MachineError as error:  # says nothing of the package, so the next run tries again
        print(f"  {package.name} is put off: {error}")


def report(path: Path, log: Log) -> Counter[str]:
    counts: Counter[str] = Counter()
    for package in packages(path):
        counts["problems" if log.about(package) else "waiting"] += 1
        for row in log.about(package):
            if not row["name"]:
                counts["taken"] += row["ok"]
            elif row["ok"] is None:
                counts["skipped"] += 1
            elif row["expected"]:
                counts.update(submissions=1, right=row["ok"], pypy=row.get("pypy", 0))
            if row["ok"] is False:
                why = " ".join("; ".join(row["why"]).replace(f"{package}/", "").split())
                print(f"  {package.name} {row['name'] or 'is refused'}: {why[:200]}")
    return counts


def summary(title: str, counts: Counter[str]) -> str:
    share = counts["right"] / max(counts["submissions"], 1)
    return (
        f"{title}: {counts['taken']} of {counts['problems']} problems taken; {counts['right']} of "
        f"{counts['submissions']} submissions right ({share:.1%}), {counts['pypy']} of them only "
        f"in PyPy; {counts['skipped']} skipped; {counts['waiting']} problems not tried yet"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
    parser.add_argument("--log", type=Path, required=True)
    parser.add_argument("--redo", action="store_true")
    parser.add_argument("--report", action="store_true", help="only count what the log has")
    args = parser.parse_args()
    log, total = Log(args.log), Counter[str]()
    for path in args.paths:
        for package in () if args.report else packages(path):
            if args.redo or log.rows.get((str(package), ""), {}).get("ok", True):
                before = sum(os.times()[:4])
                measure(package, log, args.redo)
                used = sum(os.times()[:4]) - before
                print(f"{package.name}: {used:.0f} s of CPU", file=sys.stderr)
        total += (counts := report(path, log))
        print(summary(path.name, counts), flush=True)
    print(summary("In all", total))


if __name__ == "__main__":
    main()
