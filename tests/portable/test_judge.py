"""The judge's verdicts through the portable back end."""

import json

import pytest

from tests.judge.packages import FILES, package
from tests.judge.test_interaction import ASKS, RIGHT, problem
from tests.portable import system

# Each test's input tells the solution how to go wrong.
SOLUTION = """import time
match input():
    case "AC": print(5)
    case "WA": print(6)
    case "RTE": 1 / 0
    case "MLE": kept = b"x" * 100_000_000; time.sleep(900)
    case "OLE":
        while True: print("x" * 10_000)
    case "TLE":
        while True: pass
"""


def verdict(folder, name, source, *words, **options):
    (folder / name).write_text(source)
    done = system.run("judge", "задача", name, "--trust", "--json", *words, cwd=folder, **options)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["verdict"]


@pytest.mark.parametrize("expected", ["AC", "WA", "RTE", "MLE", "OLE", "TLE"])
def test_verdicts(tmp_path, expected):
    exact = {"data/testdata.yaml": "output_validator_flags: space_change_sensitive"}
    package(tmp_path / "задача", exact, given=f"{expected}\n")
    seconds = 0.3 if expected == "TLE" else 5
    assert verdict(tmp_path, "решение.py", SOLUTION, f"--time={seconds}") == expected


def test_an_interactive_problem(tmp_path):
    problem(tmp_path / "задача", ASKS)
    assert verdict(tmp_path, "решение.py", RIGHT) == "AC"


def test_a_cpp_solution_with_named_files(tmp_path):
    package(tmp_path / "задача", FILES)
    source = """#include <stdio.h>
        int main() {
          int a, b;
          if (fscanf(fopen("input.txt", "r"), "%d %d", &a, &b) == 2)
            fprintf(fopen("output.txt", "w"), "%d\\n", a + b);
        }"""
    compiler = system.with_compiler(tmp_path)
    assert verdict(tmp_path, "решение.cpp", source, variables=compiler) == "AC"
