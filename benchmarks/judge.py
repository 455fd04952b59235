"""What judging adds to each test, over running the same solution bare on the same files.

The judge's side is a whole call of `judge`: its set-up, the sandbox, the rules and the comparison.
The bare side starts the solution and waits for it, unconfined, and checks nothing. Compiling is
done once before either, and shown apart.
"""

import argparse
import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path

import numpy as np

from kletka.judge import bundled
from kletka.judge.judging import judge
from kletka.judge.languages import Language
from kletka.judge.package.files import write_files
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.running.workspace import open_workspace
from kletka.judge.solution import SCRIPT, build
from kletka.judge.verdicts import Verdict
from kletka.sandbox.policy import PYTHON

SUM_CPP = b"""#include <iostream>
int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  for (long long a, b; std::cin >> a >> b;) std::cout << a + b << '\\n';
}"""
SUM_PYTHON = b"import sys\nfor line in sys.stdin: print(sum(map(int, line.split())))"
VALIDATOR = b"""#include <fstream>
#include <iostream>
int main(int, char **paths) {
  std::ifstream answer(paths[2]);
  for (long long wanted, found; answer >> wanted;)
    if (!(std::cin >> found) || found != wanted) return 43;
  return 42;
}"""


def sums(folder: Path, tests: int, lines: int, validator: bytes = b"") -> Problem:
    rng = random.Random(1)
    files = {"problem.yaml": b"problem_format_version: 2025-09\nlimits: {time_limit: 10}"}
    for test in range(tests):
        pairs = [(rng.getrandbits(40), rng.getrandbits(40)) for _ in range(lines)]
        files[f"data/secret/{test}.in"] = b"".join(b"%d %d\n" % pair for pair in pairs)
        files[f"data/secret/{test}.ans"] = b"".join(b"%d\n" % sum(pair) for pair in pairs)
    write_files(folder, files | ({"output_validator/check.cpp": validator} if validator else {}))
    return read_problem(folder)


def workloads(scratch: Path) -> Iterator[tuple[str, Problem, bytes, Language]]:
    small = sums(scratch / "small", 20, 10)
    yield "small tests, C++", small, SUM_CPP, Language.CPP
    yield "small tests, Python", small, SUM_PYTHON, Language.PYTHON
    yield "a C++ validator", sums(scratch / "checked", 20, 10, VALIDATOR), SUM_CPP, Language.CPP
    yield "2.6 MB in, 1.4 MB out", sums(scratch / "large", 5, 100_000), SUM_CPP, Language.CPP
    for name in bundled.NAMES:
        problem = read_problem(name)
        for file, source in problem.solutions().items():
            language = Language.PYTHON if file.endswith(".py") else Language.CL
            yield f"{name}, {file}", problem, source, language


def clocks() -> np.ndarray:
    """Seconds by the wall, and of CPU time in this process and all that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([time.perf_counter(), time.process_time() + sum(children[:2])])


def timed(job: Callable[[], object]) -> np.ndarray:
    start = clocks()
    job()
    return clocks() - start


def run_bare(problem: Problem, command: tuple[str, ...], folder: Path) -> np.ndarray:
    seconds = np.zeros(2)
    for case in problem.cases:
        if problem.settings.input_file:
            (folder / problem.settings.input_file).write_bytes(case.input.read_bytes())
            (folder / str(problem.settings.output_file)).unlink(missing_ok=True)
        with case.input.open("rb") as given, os.fdopen(os.memfd_create("output"), "wb") as output:
            start = clocks()
            subprocess.run(command, stdin=given, stdout=output, env={"LANG": "C.UTF-8"}, check=True)
            seconds += clocks() - start
    return seconds


def measure(problem: Problem, source: bytes, language: Language, folder: Path, rounds: int) -> str:
    def judge_it() -> None:
        judgement = judge(read_problem(problem.folder), source, language, file_name="solution")
        assert judgement.verdict is Verdict.AC, judgement

    with open_workspace(problem, trusted=False) as workspace:
        compiling = timed(lambda: build(workspace, source, language))[1]
        command = build(workspace, source, language).command
    if language is Language.PYTHON:
        (folder / SCRIPT).write_bytes(source)
        command = (str(PYTHON), "-S", SCRIPT)
    judge_it()
    with chdir(folder):
        pairs = [(run_bare(problem, command, folder), timed(judge_it)) for _ in range(rounds)]
    bare, judged = np.median(pairs, axis=0) * 1000 / len(problem.cases)
    figures = (bare[0], judged[0], *(judged - bare), compiling)
    return f"{len(problem.cases):6}" + "".join(f"{figure:11.2f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        columns = ("bare", "judged", "added", "added CPU", "compile, s")
        print(f"{'ms a test, median':<24} tests" + "".join(f"{name:>11}" for name in columns))
        for title, problem, source, language in workloads(scratch):
            print(f"{title:<24}{measure(problem, source, language, scratch, rounds)}", flush=True)


if __name__ == "__main__":
    main()
