"""Scored problems, in each version of the format. A test's input is what the solution is to do."""

import json

import pytest

from kletka.errors import MachineError
from kletka.judge.grading import best_score
from kletka.judge.package.reader import read_problem
from tests.judge.packages import LIMITS, judged, package

SOLUTION = "exec(input())"
DEEDS = {"+": "print(5)", "-": "print(6)", "!": "exit(1)"}
# It takes the output for the file to write, what to write there, and its own status.
VALIDATOR = """import sys
status, *files = input().split()
for name, text in zip(files[::2], files[1::2]): open(sys.argv[3] + name + ".txt", "w").write(text)
exit(int(status))
"""


def scored(folder, version, groups, files=()):
    """`groups` has a folder's YAML file and its tests, as signs or as words for the validator."""
    name = "test_group.yaml" if version == "2025-09" else "testdata.yaml"
    made = {"problem.yaml": f"problem_format_version: {version}\ntype: scoring\n{LIMITS}"}
    made |= {"data/secret/1.in": None, "data/secret/1.ans": None}
    for group, (settings, tests) in groups.items():
        made[f"data/{group}/{name}"] = settings
        for number, test in enumerate(tests):
            made[f"data/{group}/{number}.in"] = DEEDS.get(test, f"print({test!r})")
            made[f"data/{group}/{number}.ans"] = "5"
            if test not in DEEDS:
                made["output_validator/v.py"] = VALIDATOR
    if version == "legacy" and "output_validator/v.py" in made:
        made["problem.yaml"] += "validation: custom score"
    return package(folder, made | dict(files))


def outcome(folder):
    judgement = judged(folder, SOLUTION)
    return judgement.verdict, judgement.score, len(judgement.tests)


ON = "on_reject: continue\n"
SUBTASKS = {
    ".": (ON + "grader_flags: ignore_sample", ""),
    "sample": ("accept_score: 0", "-"),
    "secret": ("grader_flags: first_error accept_if_any_accepted", ""),
    "secret/a": ("on_reject: break\naccept_score: 30\ngrader_flags: min", "++"),
    "secret/b": ("on_reject: break\naccept_score: 70\ngrader_flags: min", "+-+"),
}
LEGACY = {
    "a point a test": ({"sample": ("", "+"), "secret": ("", "++")}, ("AC", 3, 3)),
    "a rejection has no score": ({"secret": ("", "+-+")}, ("WA", 0, 2)),
    "the worst error": ({"secret": (ON, "-!+")}, ("RTE", 0, 3)),
    "the first error": ({"secret": (ON + "grader_flags: first_error", "-!+")}, ("WA", 0, 3)),
    "the last flag holds": ({"secret": (ON + "grader_flags: min always_accept avg\nreject_score: -3", "-+")}, ("AC", -1, 2)),
    "none accepted": ({"secret": (ON + "grader_flags: accept_if_any_accepted", "--")}, ("WA", 0, 2)),
    "subtasks": (SUBTASKS, ("AC", 30, 5)),
    "a rejected group's points": ({"secret": (ON + "grader_flags: always_accept", ""), "secret/a": ("grader_flags: sum", "+-"), "secret/b": ("", "+")}, ("AC", 1, 3)),
    "an ignored sample stops nothing": ({".": ("grader_flags: ignore_sample max", ""), "sample": ("", "-"), "secret": ("", "++")}, ("AC", 1, 3)),
    "the validator's scores": ({"secret": ("accept_score: 10", ["42 score 2.5", "42"])}, ("AC", 12.5, 2)),
}  # fmt: skip
LATER = {
    "100 shared by the tests": ({"sample": ("", "-"), "secret": (None, "+++")}, ("AC", 100, 4)),
    "a failure ends no sum": ({"secret": ("max_score: 8", "-+!+")}, ("WA", 4, 4)),
    "groups pass or fail": ({"secret/a": ("max_score: 30", "++"), "secret/b": ("max_score: 70", "+!+")}, ("RTE", 30, 4)),
    "a folder is no group": ({"secret/a": (None, "+-"), "secret/b": (None, "++")}, ("WA", 75, 4)),
    "the least": ({"secret/a": ("{max_score: 40, score_aggregation: min}", ["42 score_multiplier .5", "42 score 30", "42"])}, ("AC", 20, 3)),
    "the least of the groups": ({"secret": ("score_aggregation: min", ""), "secret/a": ("{max_score: 100, score_aggregation: sum}", "+-"), "secret/b": ("max_score: 100", "+")}, ("WA", 50, 3)),
    "unbounded": ({"secret": ("max_score: unbounded", ["42 score 1e3", "43", "42 score 0.5"])}, ("WA", 1000.5, 3)),
    "a group that is required": ({"secret/a": ("max_score: 10", "-"), "secret/b": ("{max_score: 20, require_pass: secret/a}", "+"), "secret/c": ("{max_score: 30, require_pass: [secret/b]}", "+"), "secret/d": ("max_score: 40", "+")}, ("WA", 40, 2)),
    "samples that are required": ({"sample": ("", "!"), "secret": ("require_pass: sample", "+")}, ("RTE", 0, 1)),
    "a sample's score is ignored": ({"sample": ("", ["42 score 500"]), "secret": ("", ["42"])}, ("AC", 100, 2)),
}  # fmt: skip
DRAFT = {
    "what is left is shared": ({"secret/a": ("scoring: {score: 20}", "-"), "secret/b": (None, "++"), "secret/c": (None, "+-")}, ("WA", 40, 5)),
    "groups in groups": ({"secret/a": ("scoring: {aggregation: sum}", ""), "secret/a/x": (None, "+"), "secret/a/y": ("scoring: {require-pass: secret/a/x/0}", "-")}, ("WA", 50, 2)),
    "thirds add up": ({f"secret/{n}": (None, "+") for n in range(3)}, ("AC", 100, 3)),
    "sixths add up": ({f"secret/{n}": (None, "+") for n in range(6)}, ("AC", 100, 6)),
    "the legacy keys": (SUBTASKS, ("AC", 30, 5)),
}  # fmt: skip
VERSIONS = {"legacy": LEGACY, "2025-09": LATER, "2023-07-draft": DRAFT}


@pytest.mark.parametrize(
    ("version", "name"), [(version, name) for version in VERSIONS for name in VERSIONS[version]]
)
def test_verdict_score_and_tests_run(tmp_path, version, name):
    groups, expected = VERSIONS[version][name]
    assert outcome(scored(tmp_path, version, groups)) == expected


@pytest.mark.parametrize(
    ("version", "groups", "best"),
    [
        ("legacy", SUBTASKS, 100),
        ("legacy", {".": ("range: 0 7", ""), "secret": ("", ["42"])}, 7),
        ("legacy", {".": ("range: 0 7", ""), "secret": ("", "++")}, 2),
        ("legacy", {"secret": ("accept_score: 0.1", "+++")}, 0.3),
        ("legacy", {"secret": ("", ["42"])}, None),
        ("2025-09", {"sample": ("", "+"), "secret": ("max_score: 8", "+")}, 8),
        ("2025-09", {"secret": ("max_score: unbounded", "+")}, None),
    ],
)
def test_the_best_score(tmp_path, version, groups, best):
    assert best_score(read_problem(scored(tmp_path, version, groups))) == best


@pytest.mark.parametrize(
    ("settings", "test", "words"),
    [
        ("", "42 score many", "not one number"),
        ("", "42 score nan", "not one number"),
        ("", "42 score 101", "outside 0 to 100"),
        ("", "42 score_multiplier -1", "outside 0 to 1"),
        ("", "42 score 1 score_multiplier 1", "both"),
        ("", "43 score 1", "that it rejected"),
        ("max_score: unbounded", "42", "no score.txt"),
        ("score_aggregation: pass-fail", "42 score 1", "pass-fail group"),
    ],
)
def test_a_score_against_the_format_is_no_verdict(tmp_path, settings, test, words):
    with pytest.raises(MachineError, match=words):
        outcome(scored(tmp_path, "2025-09", {"secret": (settings, [test])}))


def with_grader(folder, grader):
    groups = {"secret": (ON + "grading: custom\ngrader_flags: 3\naccept_score: 2", "+!-")}
    return scored(folder, "legacy", groups, {"graders/g.py": grader})


def test_a_grader_gets_each_result_and_its_flags(tmp_path):
    grader = (
        "import sys; assert sys.stdin.read() == 'AC 2\\nRTE 0\\nWA 0\\n'; print('AC', sys.argv[1])"
    )
    assert outcome(with_grader(tmp_path, grader)) == ("AC", 3, 3)
    assert judged(with_grader(tmp_path, "print('WA 9')"), SOLUTION).failure.name == "secret/2"


@pytest.mark.parametrize("grader", ["1 / 0", "", "print('JE 0')", "print('AC')", "print('AC nan')"])
def test_a_broken_grader_is_no_verdict(tmp_path, grader):
    with pytest.raises(MachineError, match=r"the grader .*g\.py failed on secret"):
        outcome(with_grader(tmp_path, grader))


def test_a_test_that_is_linked_into_two_groups_is_run_once(tmp_path):
    scored(
        tmp_path, "2025-09", {"secret/a": ("max_score: 30", "+"), "secret/b": ("max_score: 70", "")}
    )
    for name in ("0.in", "0.ans"):
        (tmp_path / "data/secret/b" / name).symlink_to(f"../a/{name}")
    judgement = judged(tmp_path, SOLUTION)
    assert (judgement.score, len({(t.seconds, t.memory) for t in judgement.tests})) == (100, 1)


def test_the_command_shows_groups_and_the_score(kletka, tmp_path):
    scored(tmp_path, "legacy", SUBTASKS, {"a.py": SOLUTION, "b.py": "("})
    lines = [
        " ".join(line.split())
        for line in kletka("judge", ".", "a.py", cwd=tmp_path).stdout.splitlines()
    ]
    assert lines[-5:] == ["secret/a AC 30 of 30", "secret/b WA 0 of 70", "secret AC 30 of 100", "AC: accepted", "Score: 30 of 100"]  # fmt: skip
    reports = [
        json.loads(kletka("judge", ".", name, "--json", cwd=tmp_path).stdout)
        for name in ("a.py", "b.py")
    ]
    assert [(report["verdict"], report["score"]) for report in reports] == [("AC", 30), ("CE", 0)]
    assert {"name": "secret/b", "verdict": "WA", "score": 0} in reports[0]["groups"]
