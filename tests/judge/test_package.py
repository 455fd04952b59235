"""Packages of each version are read, and one that needs what we lack is refused by name."""

import shutil
import zipfile

import pytest

from kletka.errors import InputError
from kletka.judge import timing
from kletka.judge.package.files import unix_text
from kletka.judge.package.reader import read_problem
from tests.judge.packages import FILES, LIMITS, judged, package, summary

NEW = "problem_format_version: 2025-09\n"
SCORED = {"problem.yaml": NEW + "type: scoring"}
REFUSED = [
    ({"problem.yaml": NEW + "type: [pass-fail, scoring]"}, "either pass-fail or scoring"),
    ({"problem.yaml": NEW + "type: [pass-fail, multi-pass]"}, "needs one output validator"),
    ({"problem.yaml": NEW + "type: submit-answer"}, "submit-answer"),
    ({"problem.yaml": "validation: custom interactive"} | FILES, "has no files to name"),
    ({"problem.yaml": "problem_format_version: 2031-01"}, "problem_format_version: kletka reads"),
    ({"problem.yaml": NEW + "languages: [ada, zig]"}, "not ada, zig"),
    ({"problem.yaml": "validation: custom"}, "has no program"),
    ({"problem.yaml": "limit: {memory: 1}"}, "limit: unknown key; is it limits?"),
    ({"problem.yaml": "limits:\nmemory: 64"}, "memory: unknown key"),
    ({"problem.yaml": "limits: {memory: 64 MB}"}, "limits.memory: expected a number"),
    ({"problem.yaml": "limits: {time_limit: -1}"}, "limits.time_limit: expected a number"),
    ({"problem.yaml": "limits: 5"}, "limits: expected `key: value`"),
    ({"problem.yaml": "name: a\nname: b"}, "line 2: name is given twice"),
    ({"problem.yaml": "limits:\n\tmemory: 1"}, "line 2"),
    ({"problem.yaml": "name:\xa0a\ntype: pass-fail"}, "no-break spaces"),
    ({"problem.yaml": "type: pass-fail\nname: Сумма".encode("cp1251")}, "line 2 is not UTF-8"),
    ({"problem.yaml": "name:a"}, "a colon needs a space"),
    ({"problem.yaml": "name: " + "[\n" * 2000}, "problem.yaml"),
    ({"problem.yaml": "input_file: a.in"}, "belongs in kletka.yaml"),
    ({"problem.yaml": "validator_flags: float_tolerance"}, "needs a number"),
    ({"problem.yaml": None}, "has no problem.yaml"),
    ({"kletka.yaml": "input_file: ../a"}, "a plain name"),
    ({"kletka.yaml": "input_file: a\noutput_file: A"}, "different names"),
    ({"static_validator/a.py": ""}, "static validators"),
    ({"output_validators/a.py": ""}, "needs `validation: custom`"),
    (
        {"problem.yaml": NEW, "output_validator/A.kt": "", "output_validator/README": ""},
        "isn't in one language",
    ),
    ({"data/testdata.yaml": "grading: custom"}, "graders: `grading: custom` needs one program"),
    ({"data/testdata.yaml": "grader_flags: summ"}, "has no flag 'summ'"),
    ({"data/testdata.yaml": "on_reject: stop"}, "one of break, continue"),
    ({"data/testdata.yaml": "accept_score: 1,5"}, "accept_score: expected a number"),
    ({"data/testdata.yaml": "range: 100 0"}, "range: expected"),
    ({"data/testdata.yaml": "output_validator_flags: {name: v}"}, "no output validator named v"),
    (SCORED | {"data/secret/test_group.yaml": "max_scor: 5"}, "is it max_score?"),
    (SCORED | {"data/secret/test_group.yaml": "require_pass: secret/a"}, "no earlier group"),
    (SCORED | {"data/secret/test_group.yaml": "{max_score: unbounded, score_aggregation: pass-fail}"}, "needs a number"),
    (SCORED | {"data/secret/a/test_group.yaml": "max_score: 101", "data/secret/a/1.in": "", "data/secret/a/1.ans": ""}, "add up to 101"),
    ({"domjudge-problem.ini": "special_compare = 'mine'"}, "the script mine is kept by DOMjudge"),
    ({"domjudge-problem.ini": "special_run = mine"}, "special_run"),
    ({"data/secret/1.ans": None}, "no 1.ans"),
    ({"data/secret/2.ans": ""}, "no 2.in"),
    ({"data/secret/2.IN": ""}, "small letters"),
    ({"data/secret/1.in": None, "data/secret/1.ans": None}, "no tests"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "words"), REFUSED, ids=[words for _, words in REFUSED])
def test_refusal(tmp_path, files, words):
    with pytest.raises(InputError) as refusal:
        read_problem(package(tmp_path, files))
    assert words in str(refusal.value)


def test_a_loop_of_links_is_refused(tmp_path):
    (package(tmp_path) / "data/secret/again").symlink_to(".")
    with pytest.raises(InputError, match="loop"):
        read_problem(tmp_path)


def test_titles_statements_samples_and_solutions(tmp_path):
    empty = ["statement/problem.en.tex", "statement/problem.en.md", "statement/problem.no.pdf"]
    empty += [f"data/sample/1.{kind}" for kind in ("in", "ans", "out")]
    empty += ["submissions/accepted/a.py", "submissions/accepted/.gitkeep", "data/secret/.2.in"]
    files = dict.fromkeys(empty, "") | {"problem.yaml": NEW + "name: {en: 1984, no: Nei}"}
    problem = read_problem(package(tmp_path, files))
    assert [problem.title(language) for language in ("en", "no", "ru")] == ["1984", "Nei", "1984"]
    assert [problem.statement(code).name for code in ("ru", "no")] == [
        "problem.en.md",
        "problem.no.pdf",
    ]
    assert [(given.name, answer.name) for given, answer in problem.samples] == [("1.in", "1.out")]
    assert list(problem.solutions()) == ["a.py"]
    assert (problem.settings.limits.memory, problem.settings.input_file) == (1 << 30, None)


def test_a_legacy_title_may_be_in_the_statement(tmp_path):
    files = {"problem.yaml": "", "problem_statement/problem.tex": "\\problemname{A Sum}\n"}
    assert read_problem(package(tmp_path, files)).title("ru") == "A Sum"


def test_flags_come_from_the_nearest_group(tmp_path):
    files = {
        f"data/secret/{name}.{kind}": "" for name in ("a/1", "b/1", "b/2") for kind in ("in", "ans")
    }
    files |= {
        "problem.yaml": "validator_flags: case_sensitive",
        "data/testdata.yaml": "output_validator_flags: float_tolerance 1",
        "data/secret/b/test_group.yaml": "output_validator_args: [float_tolerance, 1e-6]",
        "data/secret/b/2.yaml": "output_validator_args: []",
    }
    flags = [
        " ".join(case.options.validator_flags)
        for case in read_problem(package(tmp_path, files)).cases
    ]
    tolerant = "case_sensitive float_tolerance 1"
    assert flags == [tolerant, tolerant, tolerant + "e-6", "case_sensitive"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", [{}, FILES], ids=["streams", "files"])
def test_a_package_saved_on_windows_is_the_same(tmp_path, encoding, names):
    files = names | {
        "problem.yaml": LIMITS + "validator_flags: space_change_sensitive\n",
        "data/secret/1.in": "2 3\n",
        "data/secret/1.ans": "b'2 3\\n'\n",
    }
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    given, output = ("'input.txt'", "'output.txt'") if names else (0, 1)
    source = f"print(open({given}, 'rb').read(), file=open({output}, 'w'))\r\n".encode(encoding)
    assert summary(judged(package(tmp_path, saved), source)) == "AC"


def test_included_files_constants_arguments_and_a_tests_files(tmp_path):
    files = {
        "problem.yaml": NEW + LIMITS + "constants: {k: {value: 2, twice: 4}}",
        "include/python3/given.py": "K = {{k}}",
        "include/default/given.h": "int twice();",
        "include/default/given.cpp": "int twice() { return {{k.twice}}; }",
        "data/secret/1.yaml": "args: [1]",
        "data/secret/1.files/more.txt": "2",
    }
    folder = package(tmp_path, files)
    python = "import given, sys; print(given.K + int(sys.argv[1]) + int(open('more.txt').read()))"
    cpp = '#include <stdio.h>\n#include "given.h"\nint main(int n, char **) { printf("%d", twice() + n - 1); }'
    assert summary(judged(folder, python)) == summary(judged(folder, cpp, "cpp")) == "AC"


@pytest.mark.parametrize(("setting", "verdict"), [("true", "AC"), ("false", "RTE")])
def test_files_are_written_only_where_that_is_allowed(tmp_path, setting, verdict):
    folder = package(tmp_path, {"problem.yaml": f"{NEW}{LIMITS}allow_file_writing: {setting}"})
    assert judged(folder, "open('a', 'w').write('5'); print(open('a').read())").verdict == verdict


@pytest.mark.parametrize("inside", [".", "sum"])
def test_an_archive(tmp_path, inside):
    package(tmp_path / "top" / inside)
    archive = shutil.make_archive(tmp_path / "sum", "zip", tmp_path / "top")
    assert read_problem(archive).title("en") == "sum"
    assert judged(archive, "print(5)").verdict == "AC"


def test_an_archive_with_the_backslashes_of_windows(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ("data/", "problem.yaml", "data/secret/1.in", "data/secret/1.ans"):
            archive.writestr(f"sum/{name}".replace("/", "\\"), "")
    assert [case.name for case in read_problem(tmp_path / "a.zip").cases] == ["secret/1"]


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_a_blank_line_survives_any_line_ends(end):
    assert unix_text(f"a{end}{end}b{end}".encode()) == b"a\n\nb\n"


def test_a_broken_archive_is_refused(tmp_path):
    (tmp_path / "a.kpp").write_text("not one")
    with pytest.raises(InputError, match="can't unpack"):
        read_problem(tmp_path / "a.kpp")


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"problem.yaml": ""}, 4),
        ({"problem.yaml": "limits: {time_multiplier: 1}"}, 1),
        ({"problem.yaml": NEW}, 2),
        ({"problem.yaml": NEW + "limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 3}}"}, 2.2),
        ({"problem.yaml": NEW + "limits: {time_limit: 0.5}"}, 0.5),
        ({"problem.yaml": "", ".timelimit": "7\n"}, 7),
        ({"problem.yaml": "", "domjudge-problem.ini": "name='A'\ntimelimit='2.5'\n"}, 2.5),
    ],
)  # fmt: skip
def test_the_limit_for_a_solution_of_072_seconds(tmp_path, monkeypatch, files, limit):
    monkeypatch.setattr(timing, "_slowest", lambda *_: 0.72)
    assert timing.time_limit(read_problem(package(tmp_path, files))) == limit


def test_the_limit_is_measured_once_on_the_slowest_solution_that_counts(tmp_path, monkeypatch):
    busy = "import time\nwhile time.process_time() < {}: pass"
    files = {
        "problem.yaml": "limits: {time_multiplier: 100}",
        "submissions/accepted/quick.py": "",
        "submissions/accepted/slow.py": busy.format(0.2),
        "submissions/accepted/Other.kt": "",
        "submissions/time_limit_exceeded/late.py": busy.format(5),
    }
    limit = timing.time_limit(read_problem(package(tmp_path, files)))
    assert 20 <= limit < 500
    monkeypatch.delattr(timing, "_slowest")
    assert timing.time_limit(read_problem(tmp_path)) == limit


@pytest.mark.parametrize(
    ("notes", "timed"),
    [
        ("", "accepted/a.py 1 2, accepted/b.py 1 2, wrong_answer/w.py 1 2"),
        ("wrong_answer: {use_for_time_limit: false}", "accepted/a.py 1 2, accepted/b.py 1 2"),
        # Each pattern speaks for itself alone, and a folder's default is one.
        ("accepted/b.py: {use_for_time_limit: false}", "accepted/a.py 1 2, accepted/b.py 1 2, wrong_answer/w.py 1 2"),
        ("accepted: {use_for_time_limit: false}\n'*/{a,x}.py': {permitted: [AC]}", "accepted/a.py 1 2, wrong_answer/w.py 1 2"),
        ("accepted: {use_for_time_limit: false}\nslow: {secret/1: {use_for_time_limit: lower}}", "slow/s.py 1, wrong_answer/w.py 1 2"),
    ],
)  # fmt: skip
def test_which_solutions_and_tests_set_the_limit(tmp_path, monkeypatch, notes, timed):
    def slowest(problem, submissions, trusted, runs):
        found.extend(" ".join([it.name, *(c.name[-1] for c in cases)]) for it, cases in submissions)
        return 1.0

    names, found = ("accepted/a.py", "accepted/b.py", "slow/s.py", "wrong_answer/w.py"), []
    files = {f"submissions/{name}": "" for name in names} | {"problem.yaml": NEW}
    files |= {
        "submissions/submissions.yaml": notes,
        "data/secret/2.in": "",
        "data/secret/2.ans": "",
    }
    monkeypatch.setattr(timing, "_slowest", slowest)
    timing.time_limit(read_problem(package(tmp_path, files)))
    assert ", ".join(found) == timed


@pytest.mark.parametrize(
    ("ini", "files", "right", "wrong"),
    [
        ("special_compare = float", {}, "5.00000001", "5.1"),
        ("special_compare='compare'\r\nspecial_compare_args='float_tolerance 1'", {}, "5.9", "11"),
        ('special_compare = "odd"', {"output_validators/odd.py": "exit(43 - int(input()) % 2)"}, "7", "8"),
    ],
)  # fmt: skip
def test_domjudges_own_settings(tmp_path, ini, files, right, wrong):
    settings = {"problem.yaml": None, "domjudge-problem.ini": f"name = 'A; B'\ntimelimit=5\n{ini}"}
    folder = package(tmp_path, files | settings)
    assert read_problem(folder).title("en") == "A; B"
    assert [judged(folder, f"print({text})").verdict for text in (right, wrong)] == ["AC", "WA"]


def test_time_until_an_alarm_counts_though_the_core_was_elsewhere(tmp_path):
    waits = "import signal as s; s.signal(s.SIGALRM, print); s.setitimer(0, 0.5); s.pause()"
    files = {"problem.yaml": "", "submissions/accepted/alarm.py": waits}
    assert timing.time_limit(read_problem(package(tmp_path, files))) >= 3


def test_with_no_solution_to_time_a_limit_must_be_stated(tmp_path):
    files = {"problem.yaml": "", "submissions/accepted/a.py": "1 / 0"}
    with pytest.raises(InputError, match=r"add `time_limit(.|\n)*a.py, on secret/1: ZeroDivision"):
        timing.time_limit(read_problem(package(tmp_path, files)))


@pytest.mark.parametrize("names", [[""], ["a", "a/b"], ["a/b", "a"], ["x" * 300]])
def test_an_archive_whose_names_cannot_be_files_is_refused(tmp_path, names):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), "1")
    with pytest.raises(InputError, match="can't unpack it"):
        read_problem(tmp_path / "a.zip")
