"""`kletka judge PROBLEM`, which checks a package against its own validators and submissions."""

import json

import pytest

from kletka.judge.checking.package import check_package
from kletka.judge.package.files import write_files
from kletka.judge.package.reader import read_problem
from kletka.judge.package.submissions import matches
from kletka.judge.running.solution_run import SolutionRun
from kletka.sandbox import policy
from tests.judge.packages import LIMITS, package

NEW = "problem_format_version: 2025-09\n" + LIMITS
RIGHT = "print(sum(map(int, input().split())))"
BUSY = "import time\nwhile time.process_time() < {}: pass\n" + RIGHT
SOUND = {
    "problem.yaml": NEW,
    "problem.pdf": "",
    "data/secret/2.in": "1 1\n",
    "data/secret/2.ans": "2\n",
    "input_validators/two.py": "import sys; assert len(input().split()) == 2 + len(sys.argv[1:]), 'not two'; exit(42)",
    "submissions/accepted/a.py": RIGHT,
}  # fmt: skip
NOTES = "submissions/submissions.yaml"


def checked(folder, files, **options):
    return check_package(read_problem(package(folder, SOUND | files)), **options)


def test_a_sound_package(kletka, tmp_path):
    files = {
        "submissions/wrong_answer/five.py": "print(5)",
        "submissions/run_time_error/greedy/a.py": "[0] * 10**9",
        "submissions/time_limit_exceeded/loop.py": "while True: pass",
        "submissions/accepted/a.hs": "",
        "data/invalid_input/1.in": "1 2 3\n",
        **{f"data/invalid_output/1.{kind}": text for kind, text in {"in": "1 1", "ans": "2", "out": "3"}.items()},
    }  # fmt: skip
    done = kletka("judge", package(tmp_path, SOUND | files), "--time", "0.3")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert (done.returncode, rows[1][:2], rows[1][-1]) == (
        0,
        ["accepted/a.hs", "skipped:"],
        "(.hs)",
    )
    assert [(row[0], row[1], row[-1]) for row in rows[2:6]] == [
        ("accepted/a.py", "AC", "AC"),
        ("run_time_error/greedy", "MLE", "RTE"),
        ("time_limit_exceeded/loop.py", "TLE", "TLE"),
        ("wrong_answer/five.py", "WA", "WA"),
    ]
    assert "time_limit_exceeded/loop.py: over 150% of it\nThe package passes" in done.stdout


def test_a_package_that_fails_exits_with_1(kletka, tmp_path):
    done = kletka("judge", package(tmp_path, SOUND | {"data/secret/2.ans": "3"}), "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["time_limit"]) == (1, False, 5)
    assert report["errors"] == ["accepted/a.py: WA on secret/2: line 1: expected '3', found '2'"]
    assert [(it["verdict"], it["expected"], it["ok"]) for it in report["submissions"]] == [("WA", "AC", False)]  # fmt: skip


SCORED = {"problem.yaml": NEW + "type: scoring", "submissions/half/a.py": "print(5)"}
ERRORS = {
    "input_validators/two.py rejects secret/2: AssertionError: not two": {"data/secret/2.in": "2\n"},
    "rejects secret/1": {"data/secret/1.yaml": "input_validator_args: {two: [a], other: []}"},
    "no input validator rejects invalid_input/1": {"data/invalid_input/1.in": "1 2\n"},
    "input_validators/v.c doesn't compile": {"input_validators/v.c": "no"},
    "the output validator rejects sample/1.out": {"data/sample/1.in": "1 2", "data/sample/1.ans": "3", "data/sample/1.out": "4"},
    "accepts invalid_output/1.out": {f"data/invalid_output/1.{kind}": "1 2" for kind in ("in", "ans", "out")},
    "accepted/a.py gets no verdict: the validator": {"output_validator/v.py": "1 / 0"},
    "a.py gets no verdict": {"problem.yaml": "problem_format_version: 2025-09", "output_validator/v.py": "1 / 0"},
    "wrong_answer/a.py: no test gives WA": {"submissions/wrong_answer/a.py": RIGHT},
    "wrong_answer/a.py: RTE on secret/1": {"submissions/wrong_answer/a.py": "1 / 0"},
    "wrong_answer/a.py: it doesn't compile": {"submissions/wrong_answer/a.py": "("},
    "rejected/a.py: RTE on secret/2": {"submissions/rejected/a.py": "print({'2 3': 0}[input()])", NOTES: "rejected: {secret/2: {permitted: [AC]}}"},
    "on no test does the validator say 'odd'": {NOTES: "accepted/*: {message: odd}"},
    "its verdict is AC, and not WA or TLE": {"submissions/mixed/a.py": RIGHT + "# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT"},
    "its score is 50, and not 60 to 70": SCORED | {NOTES: "half: {score: [60, 70]}"},
    "its score of secret is 50, and not 40": SCORED | {NOTES: "half: {secret: {score: 40}}"},
    "it has the best score": SCORED | {"submissions/partially_accepted/a.py": RIGHT},
    "data/ can score 2, outside its range": {"problem.yaml": LIMITS + "type: scoring", "data/testdata.yaml": "range: 0 1", "data/secret/testdata.yaml": "range: 0 2"},
    "no time limit is stated": {"problem.yaml": "", "submissions/accepted/a.py": None},
}  # fmt: skip


@pytest.mark.parametrize("words", ERRORS)
def test_error(tmp_path, words):
    [error] = checked(tmp_path, ERRORS[words]).errors
    assert words in error


WARNINGS = {
    "data/secret/1 copy.in is ignored": {"data/secret/1 copy.in": ""},
    "not run: input_validators/a.ctd": {"input_validators/a.ctd": ""},
    "no input validator": {"input_validators/two.py": None},
    "no statement": {"problem.pdf": None},
    r"problem.en.tex: shown as written: \odd": {"statement/problem.en.tex": r"\odd"},
    "no accepted submission was run": {"submissions/accepted/a.py": None},
    "0.5 s is under 2 times": {"submissions/accepted/a.py": BUSY.format(0.3)},
    "accepted/a.py is too slow or too deep for Python": {
        "submissions/accepted/a.py": f"import sys\nif sys.implementation.name != 'pypy': (f := lambda: f())()\n{RIGHT}",
    },
    "a.py is too slow or too deep for Python, and was judged in PyPy": {
        "submissions/wrong_answer/a.py": "import sys\nwhile sys.implementation.name != 'pypy': pass",
        "problem.yaml": LIMITS,
    },
    "may pass on a faster machine": {"submissions/time_limit_exceeded/a.py": BUSY.format(0.55)},
}


@pytest.mark.parametrize("words", WARNINGS)
def test_warning(tmp_path, words):
    check = checked(tmp_path, WARNINGS[words], seconds=0.5)
    assert check.errors == ()
    [warning] = check.warnings
    assert words in warning


def test_tests_are_run_past_a_failure_to_find_the_verdict_that_is_required(tmp_path):
    files = {
        "problem.yaml": LIMITS,
        "submissions/run_time_error/a.py": "print({'2 3': 0}[input()])",
    }
    check = checked(tmp_path, files)
    assert (check.errors, check.submissions[1].judgement.verdict) == ((), "WA")


def test_the_runs_that_find_the_time_limit_are_checked_and_not_repeated(tmp_path, monkeypatch):
    run, runs = SolutionRun.on_file, []
    monkeypatch.setattr(SolutionRun, "on_file", lambda *given: runs.append(1) or run(*given))
    check = checked(tmp_path, {"problem.yaml": "", "submissions/accepted/b.py": "print(5)"})
    assert check.errors == ("accepted/b.py: WA on secret/2: line 1: expected '2', found '5'",)
    assert (check.time_limit, len(runs)) == (1, 4)


def test_a_derived_limit_leaves_room_for_a_submissions_sleep(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "SLEEP_GRACE", 0)
    files = {"problem.yaml": "limits: {time_multiplier: 100}"}
    files["submissions/accepted/a.py"] = f"import time; time.sleep(0.4); {RIGHT}"
    assert checked(tmp_path, files).time_limit > 3


def test_a_submission_that_runs_out_of_memory_in_its_extra_time_is_too_slow(tmp_path):
    files = {"problem.yaml": "limits: {time_limit: 0.2, time_safety_margin: 100, memory: 64}"}
    files["submissions/time_limit_exceeded/a.py"] = BUSY.format(0.3) + "; b'x' * 10**8"
    assert checked(tmp_path, files).errors == ()


def test_a_submission_that_wakes_in_its_extra_time_has_slept_too_long(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "SLEEP_GRACE", 0)
    files = {"problem.yaml": "limits: {time_limit: 0.1, time_safety_margin: 100}"}
    files["submissions/accepted/a.py"] = files["data/secret/2.in"] = files["data/secret/2.ans"] = (
        None
    )
    files["submissions/time_limit_exceeded/a.py"] = f"import time; time.sleep(1); {RIGHT}"
    assert checked(tmp_path, files).errors == ()


@pytest.mark.parametrize(
    ("link", "target"), [("input_validators/a.py", "own/a.py"), ("input_format_validators", "own")]
)
def test_an_input_validator_outside_the_package_is_named_and_not_run(tmp_path, link, target):
    write_files(tmp_path, {"own/a.py": b"exit(43)"})
    (package(tmp_path / "p", SOUND) / link).symlink_to(tmp_path / target)
    check = check_package(read_problem(tmp_path / "p"))
    assert (check.errors, check.input_validators) == ((), ("input_validators/two.py",))
    assert check.warnings[0].startswith(f"not run: {link}: a link to {tmp_path / target}, which")


@pytest.mark.parametrize(
    ("pattern", "does_match"),
    [
        *((pattern, True) for pattern in ("a", "a/*", "*/b.{py,cpp}", "a/{ b }*", "{a,c}")),
        *((pattern, False) for pattern in ("b.py", "*.py", "a/b", "a/b.p?", "a/[b].py")),
    ],
)
def test_patterns(pattern, does_match):
    assert matches(pattern, "a/b.py") == does_match
