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
from dataclasses import replace
from pathlib import Path

import numpy as np

from kletka.judge import bundled
from kletka.judge.judging import judge
from kletka.judge.package.files import write_files
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.running.workspace import open_workspace
from kletka.judge.solution import SCRIPT, build
from kletka.judge.verdicts import Verdict
from kletka.languages.installation import is_installed
from kletka.languages.language import Language
from kletka.languages.program import Program
from kletka.languages.table import language_named
from kletka.sandbox.kernel.descriptors import memfd_create
from kletka.sandbox.policy import PYTHON

SUM_CPP = b"""#include <iostream>
int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  for (long long a, b; std::cin >> a >> b;) std::cout << a + b << '\\n';
}"""
SUM_PYTHON = b"import sys\nfor line in sys.stdin: print(sum(map(int, line.split())))"
SUMS = {
    "python": SUM_PYTHON,
    "pypy": SUM_PYTHON,
    "java": b"""import java.io.*;
class Sum { public static void main(String[] words) throws IOException {
  BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
  for (String line; (line = in.readLine()) != null;)
    System.out.println(Long.parseLong(line.split(" ")[0]) + Long.parseLong(line.split(" ")[1]));
} }""",
    "pascal": b"""var a, b: int64;
begin while not eof do begin readln(a, b); writeln(a + b) end end.""",
    "javascript": b"""for (const line of require("fs").readFileSync(0, "utf8").trim().split("\\n"))
  console.log(line.split(" ").map(Number).reduce((a, b) => a + b));""",
    "go": b"""package main
import "fmt"
func main() {
  for a, b := 0, 0; ; fmt.Println(a + b) { if n, _ := fmt.Scan(&a, &b); n < 2 { return } }
}""",
    "rust": b"""fn main() { for line in std::io::stdin().lines() {
  println!("{}", line.unwrap().split(' ').map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
} }""",
}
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
    small, cpp = sums(scratch / "small", 20, 10), language_named("cpp")
    yield "small tests, C++", small, SUM_CPP, cpp
    for key, source in SUMS.items():
        if is_installed(language := language_named(key)):
            yield f"small tests, {language.name}", small, source, language
    yield "a C++ validator", sums(scratch / "checked", 20, 10, VALIDATOR), SUM_CPP, cpp
    yield "2.6 MB in, 1.4 MB out", sums(scratch / "large", 5, 100_000), SUM_CPP, cpp
    for name in bundled.NAMES:
        problem = read_problem(name)
        for file, source in problem.solutions().items():
            language = language_named("python" if file.endswith(".py") else "cl")
            yield f"{name}, {file}", problem, source, language


def clocks() -> np.ndarray:
    """Seconds by the wall, and of CPU time in this process and all that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([time.perf_counter(), time.process_time() + sum(children[:2])])


def timed(job: Callable[[], object]) -> np.ndarray:
    start = clocks()
    job()
    return clocks() - start


def run_bare(problem: Problem, program: Program, folder: Path) -> np.ndarray:
    seconds = np.zeros(2)
    variables = dict(pair.split("=", 1) for pair in ("LANG=C.UTF-8", *program.variables))
    for case in problem.cases:
        if problem.settings.input_file:
            (folder / problem.settings.input_file).write_bytes(case.input.read_bytes())
            (folder / str(problem.settings.output_file)).unlink(missing_ok=True)
        with case.input.open("rb") as given, os.fdopen(memfd_create(b"output"), "wb") as output:
            start = clocks()
            subprocess.run(program.command, stdin=given, stdout=output, env=variables, check=True)
            seconds += clocks() - start
    return seconds


def measure(problem: Problem, source: bytes, language: Language, folder: Path, rounds: int) -> str:
    def judge_it() -> None:
        judgement = judge(read_problem(problem.folder), source, language, file_name="solution")
        assert judgement.verdict is Verdict.AC, judgement

    with open_workspace(problem, trusted=False) as workspace:
        compiling = timed(lambda: build(workspace, source, language))[1]
        program = build(workspace, source, language).program
    if language.key == "python":
        (folder / SCRIPT).write_bytes(source)
        program = replace(program, command=(str(PYTHON), "-S", SCRIPT))
    judge_it()
    with chdir(folder):
        pairs = [(run_bare(problem, program, folder), timed(judge_it)) for _ in range(rounds)]
    bare, judged = np.median(pairs, axis=0) * 1000 / len(problem.cases)
    figures = (bare[0], judged[0], *(judged - bare), compiling)
    return f"{len(problem.cases):6}" + "".join(f"{figure:11.2f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", default="", help="the rows whose titles have this text")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        columns = ("bare", "judged", "added", "added CPU", "compile, s")
        print(f"{'ms a test, median':<24} tests" + "".join(f"{name:>11}" for name in columns))
        for title, problem, source, language in workloads(scratch):
            if args.only in title:
                figures = measure(problem, source, language, scratch, args.rounds)
                print(f"{title:<24}{figures}", flush=True)


if __name__ == "__main__":
    main()
