"""Scored problems, and the three rankings."""

import csv
import re
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.contests import (
    form,
    left_in_outbox,
    letter,
    query,
    run,
    serving,
    text_of,
    with_database,
)
from tests.judge.packages import LIMITS, package

START = datetime(2020, 5, 1, tzinfo=UTC)
# The answer to a test is its input. The small group is worth 30, and the large one 70.
GROUPS = {
    "problem.yaml": f"problem_format_version: 2025-09\ntype: scoring\n{LIMITS}",
    **dict.fromkeys(["data/secret/1.in", "data/secret/1.ans"]),
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70",
    **{f"data/secret/{test}.{end}": n for test, n in (("a/1", "1"), ("b/1", "777"))
       for end in ("in", "ans")},
}  # fmt: skip
# The legacy format accepts a part. The validator takes the output for the score.
SCORE = {
    "problem.yaml": f"type: scoring\nvalidation: custom score\n{LIMITS}",
    "output_validators/v.py": (
        "import sys; open(sys.argv[3] + '/score.txt', 'w').write(input()); exit(42)"
    ),
}
ECHO, ONE, FIVE = "print(input())", "print(1)", "print(5)"
# Each is sent ten minutes after the one before.
ENTRIES = [
    *(("anna", 1, ONE), ("anna", 1, FIVE), ("anna", 2, ONE), ("anna", 2, FIVE)),
    *(("boris", 2, ECHO), ("boris", 3, "print(4)"), ("boris", 4, "print(8)")),
    *(("vera", 3, "print(10)"), ("vera", 4, "print(2)"), ("vera", 1, "(")),
    ("gleb", 2, "("),
]


def write(folder, ranking, first="", second=""):
    (folder / "contest.toml").write_text(
        f'ranking = "{ranking}"\nstart = 2020-05-01\ndeadline = 2020-05-02\n'
        f'[[problem]]\npackage = "sum"\n{first}\n[[problem]]\npackage = "groups"\n{second}\n'
        '[[problem]]\npackage = "most"\n[[problem]]\npackage = "least"\n'
    )


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranking")
    password = with_database(folder)
    package(folder / "sum")
    package(folder / "groups", GROUPS)
    package(folder / "most", SCORE | {"data/testdata.yaml": "range: 0 10"})
    lowest = SCORE["problem.yaml"] + "grading: {objective: min}"
    package(folder / "least", SCORE | {"problem.yaml": lowest})
    write(folder, "points")
    for number, (nick, problem, source) in enumerate(ENTRIES, 1):
        text, at = form(nick, "pw", problem, "python"), START + timedelta(minutes=10 * number)
        raw = letter(text, source, name="a.py", at=at, sender=f"{nick}@example.org")
        (folder / f"{number}.eml").write_bytes(raw)
    assert run("mail", folder, folder).returncode == 0
    return folder, password


@pytest.fixture
def folder(judged, tmp_path):
    return shutil.copytree(judged[0], tmp_path / "copy")


def test_a_receipt_gives_the_score_and_each_groups_but_no_hidden_test(folder):
    receipts = list(map(text_of, left_in_outbox(folder)))
    assert "WA, Wrong answer on test 2; score 30." in receipts[2]
    assert "secret/a: AC, score 30 of 30\n    secret/b: WA, score 0 of 70" in receipts[2]
    assert "PART, Partly solved; score 4." in receipts[5]
    assert "AC, Accepted; score 10." in receipts[7]
    assert not any("777" in receipt for receipt in receipts)


@pytest.mark.parametrize(
    ("settings", "table", "told"),
    [
        (
            ["acm"],
            "Solved Penalty 1 2 3 4 / 1 boris 2 120 + −1 + / 2 vera 2 170 + + / "
            "3 anna 1 40 +1 −2 / 4 gleb 0 0",
            "place 2, solved 2, penalty 170",
        ),
        (
            ["Solved"],
            "Solved 1 2 3 4 / 1 boris 2 + −1 + / 1 vera 2 + + / 3 anna 1 +1 −2 / 4 gleb 0",
            "place 1, solved 2.",
        ),
        (
            ["points"],
            "Points 1 2 3 4 / 1 anna 130 100 30 / 2 boris 129 100 4 25 / 3 vera 110 10 100 / "
            "4 gleb 0",
            "place 3, points 110.",
        ),
        (
            ["points", "points = 2", "points = 1"],
            "Points 1 2 3 4 / 1 vera 110 10 100 / 2 boris 30 1 4 25 / 3 anna 2.3 2 0.3 / 4 gleb 0",
            "place 1, points 110.",
        ),
    ],
)
def test_the_table(folder, settings, table, told):
    write(folder, *settings)
    lines = run("close", folder).stdout.partition("Nick")[2].splitlines()
    assert " / ".join(" ".join(line.split()) for line in lines) == table
    assert told in text_of(left_in_outbox(folder)[-2])


def test_the_site_shows_points_and_the_organiser_sets_a_score(folder, judged, visitor):
    query(folder, "UPDATE contest_state SET closed_at = NULL")
    (settings := folder / "contest.toml").write_text(
        settings.read_text().replace("2020-05-02", "2100-01-01")
    )
    with serving(folder) as server:
        (admin := visitor(server)).sign_in("organiser", judged[1])
        assert "<dt>Points</dt><dd>10</dd>" in admin.get("/problems/3/").text()
        cells = re.findall(r'"score (\w*)">(\S*)', admin.get("/standings/").text())
        assert cells[:4] == [("solved", "100"), ("partial", "30"), ("", ""), ("", "")]
        assert 'name="score"' not in admin.get("/admin/contest/entry/1/change/").text()
        admin.post("/admin/contest/entry/3/change/", verdict="WA", score="45.5")
        admin.post("/admin/contest/entry/6/change/", verdict="AC", score="4")
        admin.post("/admin/contest/entry/8/change/", verdict="WA", score="10")
        rows = list(csv.reader(admin.get("/results.csv").text().splitlines()))
    assert [row[5:] for row in rows[1:4]] == [
        ["1", "145.5", "100", "45.5", "0", "0"],
        ["2", "135", "0", "100", "10", "25"],
        ["3", "100", "0", "0", "0", "100"],
    ]
