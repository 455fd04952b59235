"""`kletka judge`, as a user runs it."""

import json
import re
import subprocess
import sys

import pytest

from kletka.judge.package.reader import read_problem
from tests.judge.packages import LIMITS, package


def test_a_bundled_problem_is_named(kletka):
    source = read_problem("fleet").folder / "submissions/accepted/fleet.cpp"
    done = kletka("judge", "fleet", source, "--language", "BCC")
    lines = done.stdout.splitlines()
    assert done.returncode == 0
    assert lines[0] == "The Fleet Check: 1 s, 256 MB, input.txt to output.txt"
    assert lines[-1] == "AC: accepted on all 10 tests"


def test_the_terminal_speaks_russian_and_json_stays_english(kletka, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    folder = package(tmp_path, {"a.py": "print(6)", "a.cpp": "int f();"})
    shown = kletka("judge", ".", "a.py", cwd=folder).stdout.partition(":")[2]
    assert re.findall("[A-Za-z]{3,}", shown) == ["secret"]
    for name in ("a.py", "a.cpp"):
        report = json.loads(kletka("judge", ".", name, "--json", cwd=folder).stdout)
        assert (report["compiler_message"] or report["tests"][0]["detail"]).isascii()


def test_json_and_the_status_of_a_rejection(kletka, tmp_path):
    done = kletka("judge", ".", "A.PY", "--json", cwd=package(tmp_path, {"A.PY": "print(6)"}))
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"], report["time_limit"]) == (1, "WA", 5)
    assert [(test["name"], test["verdict"]) for test in report["tests"]] == [("secret/1", "WA")]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((".", "A.kt"), "kletka languages"),
        ((".", "old.py"), "env python2"),
        ((".", "a.txt"), "--language"),
        ((".", "missing.cpp"), "No such file"),
        ((".", "data/secret"), "one language"),
        (("flet", "old.py"), "fleet and three"),
        (("old.py", "."), "a problem is a folder"),
    ],
)
def test_bad_input_exits_with_2(kletka, tmp_path, words, message):
    files = {"A.kt": "", "a.txt": "", "old.py": "#!/usr/bin/env python2\n"}
    done = kletka("judge", *words, cwd=package(tmp_path, files))
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_constants_are_filled_into_the_authors_solutions_alone(kletka, tmp_path):
    source = '#include <stdio.h>\nint main() { int n = 5, a[1][1] = {{n}}; printf("%d", **a); }'
    files = {"problem.yaml": LIMITS + "constants: {n: '{6}'}", "a.cpp": source}
    package(tmp_path, files | {"submissions/accepted/a.py": "print(min({{n}}) - 1)"})
    assert kletka("judge", ".", "a.cpp", "--compiler", "G++", cwd=tmp_path).returncode == 0
    assert kletka("judge", ".", "submissions/accepted/a.py", cwd=tmp_path).returncode == 0
    assert read_problem(tmp_path).solutions() == {"a.py": b"print(min({6}) - 1)"}


def test_a_russian_reader_gets_the_verdict_in_russian(kletka, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    done = kletka("judge", ".", "a.py", cwd=package(tmp_path, {"a.py": "print(6)"}))
    assert "неверный ответ на тесте 1 из 1: строка 1: ожидалось '5', получено '6'" in done.stdout


def test_letters_that_the_terminal_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "kletka", "judge", ".", "a.py"]  # a fork has its encoding
    package(tmp_path, {"a.py": "print('да')"})
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.endswith("found '??'\n")


def test_a_broken_validator_exits_with_3(kletka, tmp_path):
    files = {
        "problem.yaml": LIMITS + "validation: custom",
        "output_validators/v.py": "",
        "a.py": "",
    }
    assert kletka("judge", ".", "a.py", cwd=package(tmp_path, files)).returncode == 3
