"""Interactive and multi-pass problems: the right side is blamed, and nothing waits for ever."""

import pytest

from kletka.errors import MachineError
from kletka.judge.package.reader import read_problem
from kletka.sandbox import policy
from tests.judge.packages import judged, package, summary

# It asks for the sum of the test's two numbers, and takes nothing after it.
ASKS = """import sys
print(open(sys.argv[1]).read(), end="", flush=True)
exit(42 if sys.stdin.readline() == "5\\n" and not sys.stdin.read() else 43)
"""
RIGHT = "print(sum(map(int, input().split())), flush=True)\n"
FLOOD = "for _ in range(300): print('x' * 10_000)\n"


def problem(folder, validator, kind="interactive", limits="", files=()):
    settings = f"problem_format_version: 2025-09\ntype: {kind}\nlimits: {{time_limit: 5, {limits}}}"
    return package(
        folder, {"problem.yaml": settings, "output_validator/v.py": validator, **dict(files)}
    )


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr(policy, "SLEEP_GRACE", 0.1)


@pytest.mark.parametrize(
    ("validator", "solution", "expected"),
    [
        (ASKS, RIGHT, "AC"),
        (ASKS, "", "WA"),
        (ASKS, RIGHT + "print('more')", "WA"),
        (ASKS, "exit(3)", "RTE exited with status 3"),
        (ASKS, RIGHT + "exit(3)", "RTE"),
        (ASKS, "print(6, flush=True); exit(3)", "WA"),
        (ASKS, "print(6, flush=True); input(); input()", "WA"),
        (ASKS, "print(6, flush=True)\nwhile True: pass", "WA"),
        (ASKS, "import os; os.fork()", "RV"),
        ("input(); exit(42)", "exit(3)", "RTE"),  # and the validator never meets the end of input
        ("exit(42)", FLOOD, "AC"),
        ("exit(42)", "input()", "RTE EOFError"),
        (FLOOD + "exit(42)", "", "AC"),
        (FLOOD + "input()", "exit(3)", "RTE"),
        ("import os; os.close(1); exit(43 - (input() == '0'))", "print(len(open(0).read()))", "AC"),
    ],
)
def test_who_fails_first(tmp_path, validator, solution, expected):
    assert summary(judged(problem(tmp_path, validator), solution)).startswith(expected)


def test_a_long_dialogue_in_c(tmp_path):
    validator = "for n in range(3000): print(n, flush=True); assert input() == str(-n)\nexit(42)"
    source = (
        'int main() { int n; while (scanf("%d", &n) == 1) printf("%d\\n", -n), fflush(stdout); }'
    )
    assert (
        judged(problem(tmp_path, validator), f"#include <stdio.h>\n{source}", "c").verdict == "AC"
    )


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize(
    ("validator", "solution", "words"),
    [
        (ASKS, "import os; print(5); os.read(0, 99); os.read(0, 99)", "flush the output"),
        (FLOOD + "exit(42)", FLOOD, "waited"),
        (ASKS, "while True: pass", "CPU time"),
        ("exit(42)", "while True: print(5)", ""),
    ],
    ids=["both read", "both write", "a loop", "endless output"],
)
def test_a_solution_that_holds_things_up_is_too_slow(tmp_path, validator, solution, words):
    found = summary(judged(problem(tmp_path, validator), solution, seconds=0.2))
    assert found.startswith("TLE")
    assert words in found


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize("delay", ["time.sleep(0.6)", "while time.process_time() < 0.6: pass"])
@pytest.mark.parametrize(
    "script", [{}, {"output_validator/run": 'python3 "${0%run}v.py" "$@"; exit $?'}]
)
def test_a_slow_validator_costs_the_solution_nothing(tmp_path, delay, script):
    folder = problem(tmp_path, f"import time\n{delay}\n{ASKS}", files=script)
    assert judged(folder, RIGHT, seconds=0.2).verdict == "AC"


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize(
    ("validator", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("print('2 3', flush=True); input(); input()", "EOFError"),
        ("while True: pass", "limit on time"),
        ("import time; time.sleep(999)", "limit on sleep"),
    ],
)
def test_a_broken_validator_is_no_verdict(tmp_path, validator, words):
    with pytest.raises(MachineError, match=words):
        judged(problem(tmp_path, validator, limits="validation_time: 0.25"), RIGHT, seconds=0.2)


def test_a_limit_is_derived_through_the_dialogue_and_no_input_is_shown(tmp_path):
    files = {"problem.yaml": "validation: custom interactive", "submissions/accepted/a.py": RIGHT}
    files |= {"data/sample/1.in": "1 4\n", "data/sample/1.ans": ""}
    assert judged(problem(tmp_path, ASKS, files=files), RIGHT).verdict == "AC"
    assert read_problem(tmp_path).samples == []


# Each output is the next input, until one is 5. It counts the passes in its feedback folder.
PASSES = """import sys
given, feedback = open(sys.argv[1]).read(), sys.argv[3]
print(given, flush=True)
output = input()
print(given.strip(), end=";", file=open(feedback + "judgemessage.txt", "a"))
if output.isdigit() and output != "5": open(feedback + "nextpass.in", "w").write(output)
exit(42 if output.isdigit() else 43)
"""
FORGETFUL = "import os; assert os.listdir() == ['solution.py']; open('note', 'w')\n"


@pytest.mark.parametrize("kind", ["multi-pass", "[interactive, multi-pass]"])
def test_passes(tmp_path, kind):
    folder = problem(tmp_path, PASSES, kind, "validation_passes: 3", {"data/secret/1.in": "2\n"})
    with (folder / "problem.yaml").open("a") as settings:
        settings.write("\nallow_file_writing: true")
    assert summary(judged(folder, FORGETFUL + "print(int(input()) + 1)")) == "AC"
    assert summary(judged(folder, "print({'2': 3}.get(input(), 'no'))")) == "WA 2;3;"
    assert summary(judged(folder, "print({'2': 3}[input()])")).startswith("RTE KeyError")
    with pytest.raises(MachineError, match="more than the 3 passes"):
        judged(folder, "print(input())")


def test_each_pass_has_the_whole_time_limit(tmp_path):
    folder = problem(
        tmp_path, PASSES, "multi-pass", "validation_passes: 3", {"data/secret/1.in": "2"}
    )
    busy = "import time\nwhile time.process_time() < 0.2: pass\nprint(int(input()) + 1)"
    [test] = judged(folder, busy, seconds=0.5).tests
    assert (test.verdict, 0.2 <= test.seconds < 0.5) == ("AC", True)


def test_another_pass_after_a_rejection_is_the_validators_fault(tmp_path):
    validator = "import sys; open(sys.argv[3] + 'nextpass.in', 'w'); exit(43)"
    with pytest.raises(MachineError, match="but rejected"):
        judged(problem(tmp_path, validator, "multi-pass"), "")
