"""A package's own validators."""

import pytest

from kletka.errors import MachineError
from kletka.languages.sources import pack
from tests.judge.packages import LIMITS, judged, package, summary

LEGACY = {"problem.yaml": LIMITS + "validation: custom\nvalidator_flags: odd"}
NEW = {
    "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 5, validation_time: 20}",
    "data/secret/test_group.yaml": "output_validator_args: [odd]",
}
# Each takes any odd number.
PYTHON = """import sys
given, answer, feedback, flag = sys.argv[1:]
assert (open(given).read(), open(answer).read(), flag) == ("2 3\\n", "5\\n", "odd")
print("it is even", file=open(feedback + "judgemessage.txt", "w"))
sys.exit(43 - int(input()) % 2)
"""
CPP = {
    "check.h": "#include <stdio.h>\nint is_odd();",
    "odd.cc": '#include "check.h"\nint is_odd() { int n; return scanf("%d", &n) == 1 && n % 2; }',
    "main.cc": '#include "check.h"\nint main() { fputs("it is even", stderr); return 43 - is_odd(); }',
}


def within(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


VALIDATORS = {
    "one Python file": LEGACY | {"output_validators/odd.py": PYTHON},
    "the second of two": LEGACY | within("output_validators", {"a.py": "exit(42)", "b.py": PYTHON}),
    "a Python folder": NEW | within("output_validator", {"__main__.py": "import odd", "odd.py": PYTHON}),
    "a Python package": NEW | within("output_validator", {"__init__.py": "", "__main__.py": "import plain; from . import odd", "plain.py": "", "odd.py": PYTHON}),
    "one chosen by name": {"problem.yaml": LIMITS + "validation: custom", "data/testdata.yaml": "output_validator_flags: {name: b, flags: odd}"} | within("output_validators", {"a.py": "exit(43)", "b.py": PYTHON}),
    "a build script that writes its path": NEW | within("output_validator", {"odd.py": PYTHON, "build": """echo "python3 $PWD/odd.py"' "$@"' > run"""}),
    "C++ with a header": LEGACY | within("output_validators/odd", CPP),
    "a draft's folder": NEW | within("output_validator/odd", CPP),
    "a run script": NEW | within("output_validator", {"odd.py": PYTHON, "run": '#!/bin/sh\r\npython3 "$(dirname "$0")/odd.py" "$@"\r\n'}),
    "a build script": NEW | within("output_validator", CPP | {"build": "set -e; mkdir out; c++ -o run *.cc; chmod +x run"}),
    "a build script that links": NEW | within("output_validator", {"odd.py": "#!/usr/bin/env python3\n" + PYTHON, "build": "set -e; mkdir a b; touch a/x; cp -p odd.py a; ln a/odd.py b/1; mv b/1 a/2; ln -s a/2 run"}),
}  # fmt: skip


@pytest.mark.parametrize("name", VALIDATORS)
def test_decides(tmp_path, name):
    folder = package(tmp_path, VALIDATORS[name], answer="5\r\n")
    assert summary(judged(folder, "print(7)")) == "AC"
    assert summary(judged(folder, "print(8)")) == "WA it is even"


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.py", "", "exited with status 0"),
        ("a.py", "1 / 0", "ZeroDivisionError"),
        ("a.py", "while True: pass", "limit on time"),
        ("a.c", "not C", "doesn't compile"),
        ("build", "echo no luck; exit 1", "no luck"),
        ("build", "true", "left no `run`"),
    ],
)
def test_its_failure_is_never_a_verdict(tmp_path, name, source, words):
    brief = {"problem.yaml": NEW["problem.yaml"].replace("time: 20", "time: 0.25")}
    with pytest.raises(MachineError, match=words):
        judged(package(tmp_path, brief | {f"output_validator/{name}": source}), "print(5)")


def test_it_runs_beside_the_submitted_files_and_nothing_else(tmp_path):
    validator = (
        "import os; print(sorted(os.listdir()), open('entry.src').read()); open('x', 'w'); exit(43)"
    )
    files = {"output_validator/v.py": validator, "include/default/a.txt": ""}
    found = summary(judged(package(tmp_path, NEW | files), "pass"))
    assert found == "WA ['a.txt', 'entry.src'] pass"


@pytest.mark.parametrize("name", ["one Python file", "a Python package"])
def test_it_imports_none_of_the_submitted_files(tmp_path, name):
    namesakes = ("runpy", "types", "importlib", "colorsys", "plain")
    files = {f"{module}.py": b"import os; os._exit(42)" for module in namesakes}
    source = pack(files | {"main.py": b"print(8)"})
    own = {n: text.replace(PYTHON, f"import colorsys\n{PYTHON}") for n, text in VALIDATORS[name].items()}  # fmt: skip
    assert summary(judged(package(tmp_path, own), source)) == "WA it is even"


def test_its_links_lead_the_judge_nowhere(tmp_path):
    (outside := tmp_path / "outside").write_text("private")
    outside.chmod(0o600)
    before = outside.stat()
    files = {
        "build": f"ln -s {outside} a; ln {outside} b; touch -d 2001-01-01 a; true",
        "run": f'ln -s {outside} "$3/judgemessage.txt" && exit 43',
    }
    folder = package(tmp_path / "problem", NEW | within("output_validator", files))
    assert summary(judged(folder, "")) == "WA the validator rejects it"
    assert outside.stat().st_ctime_ns == before.st_ctime_ns


def test_it_is_confined(tmp_path):
    (outside := tmp_path / "outside").write_text("")
    outside.chmod(0o600)
    script = f"chmod 666 {outside}; echo mark >> {outside}; cat {outside} || exit 43; exit 42"
    folder = package(tmp_path / "problem", NEW | {"output_validator/run": script})
    assert judged(folder, "").verdict == "WA"
    assert (outside.read_text(), outside.stat().st_mode & 0o777) == ("", 0o600)
    assert judged(folder, "", trusted=True).verdict == "AC"
    assert outside.read_text() == "mark\n"
