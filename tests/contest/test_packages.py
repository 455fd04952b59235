"""Packages of every kind in a contest, and what the organiser is told of a faulty one."""

import pytest

from tests.contests import (
    RIGHT,
    WRONG,
    form,
    letter,
    log_has,
    query,
    run,
    serving,
    with_database,
    write_contest,
)
from tests.judge.packages import LIMITS, package
from tests.judge.test_interaction import ASKS, problem
from tests.servers import until

# It asks again with the first answer, and accepts 10 as the second.
TWO_PASSES = """import sys
if (answer := input()) == "5": open(sys.argv[3] + "/nextpass.in", "w").write("5 5")
exit(42 if answer in ("5", "10") else 43)
"""
ADDS = "print(sum(map(int, input().split())), flush=True)"
GRADED = {
    "problem.yaml": f"type: scoring\n{LIMITS}",
    "data/testdata.yaml": "grading: custom",
    "graders/grader.py": "print('what?')",
}


def send(folder, source):
    return run(
        "mail", folder, stdin=letter(form(problem=2, compiler="python"), source, name="a.py")
    )


@pytest.mark.parametrize(
    ("kind", "validator", "words"),
    [("interactive", ASKS, "is interactive"), ("multi-pass", TWO_PASSES, "Runs for a test")],
    ids=["interactive", "multi-pass"],
)
def test_a_problem_that_talks_back(tmp_path, visitor, kind, validator, words):
    with_database(write_contest(tmp_path, game='package = "other"'))
    problem(tmp_path / "other", validator, kind)
    assert send(tmp_path, ADDS).stdout.endswith(": AC\n")
    assert send(tmp_path, "print(5 if input() == '5 5' else 6)").stdout.endswith(": WA\n")
    with serving(tmp_path) as server:
        assert words in visitor(server).get("/problems/2/").text()


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda folder: problem(folder, "input(); 1 / 0"), "ZeroDivisionError"),
        (lambda folder: package(folder, GRADED), "grader"),
    ],
    ids=["interactor", "grader"],
)
def test_a_broken_tool_gives_no_verdict(tmp_path, write, cause):
    with_database(write_contest(tmp_path, game='package = "other"'))
    write(tmp_path / "other")
    done = send(tmp_path, "print(5, flush=True); input()" if cause != "grader" else ADDS)
    assert (done.returncode, cause in done.stderr) == (3, True), done.stderr
    assert query(tmp_path, "SELECT verdict FROM contest_entry") == [("",)]


def test_a_letter_is_taken_while_a_package_cant_be_read(tmp_path):
    with_database(write_contest(tmp_path))
    (settings := tmp_path / "sum/problem.yaml").rename(tmp_path / "aside")
    assert "entry 1 from vasya: waiting" in run("mail", tmp_path, stdin=letter()).stdout
    (tmp_path / "aside").rename(settings)
    assert "1 vasya 1" in " ".join(run("close", tmp_path).stdout.split())


def test_the_organiser_is_warned_of_a_failed_check_and_of_a_statement(tmp_path, visitor):
    password = with_database(write_contest(tmp_path))
    (solution := tmp_path / "sum/submissions/accepted/sum.cpp").write_text(WRONG)
    done = run("init", tmp_path)
    assert done.returncode == 0
    assert "Problem 1 fails its check" in done.stderr
    assert "accepted/sum.cpp: " in done.stderr
    with serving(tmp_path) as server:
        until(log_has(tmp_path, "Problem 1 fails its check"))
        (admin := visitor(server)).sign_in("organiser", password)
        assert "Problem 1 fails its check" in admin.get("/admin/").text()
        (tmp_path / "sum/statement/problem.de.tex").write_text(r"Add \mystery{two} numbers.")
        solution.write_text(RIGHT)
        until(lambda: "fails its check" not in admin.get("/admin/").text())
        warning = r"problem.de.tex: shown as written: \mystery"
        assert warning in admin.get("/admin/").text()
        until(log_has(tmp_path, warning))


def test_a_package_that_the_machine_cant_check_holds_up_no_other(tmp_path):
    with_database(write_contest(tmp_path, game='package = "other"'))
    (tmp_path / "languages.toml").write_text('format = 1\n[b]\nsuffixes = ".b"\nrun = "no-such-b"')
    (tmp_path / "sum/output_validator").mkdir()
    (tmp_path / "sum/output_validator/check.b").write_text("")
    package(tmp_path / "other", {"submissions/accepted/a.py": "print(6)"})
    with serving(tmp_path):
        until(log_has(tmp_path, "Problem 2 fails its check"))
        until(log_has(tmp_path, "needs no-such-b"))
