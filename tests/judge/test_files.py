"""Which of a package's files count: links, archives, and names that are ignored."""

import os
import stat
import zipfile

import pytest

from kletka.errors import InputError
from kletka.judge.package import archive
from kletka.judge.package.reader import read_problem
from tests.judge.packages import LIMITS, judged, package

SAMPLE = {"data/sample/1.in": "2 3\n", "data/sample/1.ans": "5\n"}
NO_SECRET = {"data/secret/1.in": None, "data/secret/1.ans": None}


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def zipped(path, files, links=()):
    with zipfile.ZipFile(path, "w") as file:
        for name, target in dict(links).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFLNK | 0o777) << 16
            file.writestr(member, str(target))
        for name, content in files.items():
            file.writestr(name, content)
    return path


def names(where):
    return [case.name for case in read_problem(where).cases]


@pytest.mark.parametrize(
    "name",
    [
        *("problem.yaml", "kletka.yaml", ".timelimit", "data/sample/1.in", "data/sample/1.out"),
        *("data/secret/1.files/a", "submissions/accepted/a.py", "statement/problem.en.md"),
        *("problem_statement/a.png", "attachments/a", "include/default/a", "output_validator/a.h"),
    ],
)
def test_a_link_that_leads_out_is_refused_by_name(tmp_path, name):
    (tmp_path / "private").write_text(LIMITS)
    link(package(tmp_path / "sum", SAMPLE) / name, tmp_path / "private")
    with pytest.raises(InputError, match=f"sum/{name}: a link to .*private, which is outside"):
        read_problem(tmp_path / "sum")


@pytest.mark.parametrize(
    "links",
    [
        {"data/sample": "../../other/data/secret"},
        {"data/sample": "../spare", "spare": "../other/data/secret"},
        {"data/sample": "../spare", "spare/1.in": "../../other/data/secret/1.in"},
    ],
    ids=["a folder", "a chain", "in a linked folder"],
)
def test_no_way_round_leads_out(tmp_path, links):
    package(tmp_path / "other")
    for name, target in links.items():
        link(package(tmp_path / "sum") / name, target)
    with pytest.raises(InputError, match=r"sum/data/sample.*outside the package"):
        read_problem(tmp_path / "sum")


def test_a_link_that_judging_never_follows_is_no_obstacle(tmp_path):
    link(package(tmp_path / "sum") / "input_validators/a/shared.h", "../../../shared.h")
    link(tmp_path / "linked", "sum")
    assert judged(tmp_path / "linked", "print(5)").verdict == "AC"


def test_a_link_made_after_the_package_was_read_is_not_followed(tmp_path):
    problem = read_problem(package(tmp_path / "sum"))
    link(tmp_path / "sum/submissions/accepted/a.py", package(tmp_path / "other") / "problem.yaml")
    with pytest.raises(InputError, match="outside the package"):
        problem.solutions()


def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(package(tmp_path) / "kletka.yaml")
    with pytest.raises(InputError, match=r"kletka\.yaml: not a plain file"):
        read_problem(tmp_path)


@pytest.mark.parametrize("top", ["", "sum/"])
def test_links_inside_an_archive_work(tmp_path, top):
    files = {top + name: text for name, text in (SAMPLE | {"problem.yaml": LIMITS}).items()}
    links = {f"{top}data/secret/a/2.{kind}": f"../../sample/1.{kind}" for kind in ("in", "ans")}
    path = zipped(tmp_path / "a.zip", files, links | {f"{top}data/secret/b": "a"})
    assert names(path) == ["sample/1", "secret/a/2", "secret/b/2"]
    assert judged(path, "print(sum(map(int, input().split())))").verdict == "AC"


def test_a_link_out_of_an_archive_is_refused_by_its_name_there(tmp_path):
    links = {"data/sample/1.in": package(tmp_path / "other") / "problem.yaml"}
    with pytest.raises(InputError, match=r"a\.zip/data/sample/1\.in: a link to"):
        read_problem(zipped(tmp_path / "a.zip", {"problem.yaml": LIMITS}, links))


@pytest.mark.parametrize("is_link", [False, True])
def test_nothing_is_unpacked_through_a_link(tmp_path, is_link):
    (outside := tmp_path / "outside").mkdir()
    files, links = {"problem.yaml": LIMITS}, {"a": outside}
    (links if is_link else files)["a/b"] = "c"
    with pytest.raises(InputError, match="can't unpack"):
        read_problem(zipped(tmp_path / "a.zip", files, links))
    assert not list(outside.iterdir())


@pytest.mark.parametrize("name", ["../a", "data/../../a", "..\\a", "/a", "C:\\a"])
def test_a_path_that_leads_out_of_an_archive_is_refused_by_name(tmp_path, name):
    with pytest.raises(InputError, match="leads out") as refusal:
        read_problem(zipped(tmp_path / "a.zip", SAMPLE | {"problem.yaml": LIMITS, name: ""}))
    assert name in str(refusal.value)


@pytest.mark.parametrize(("limit", "words"), [("FILE_LIMIT", "2 files"), ("SIZE_LIMIT", "GB")])
def test_an_archive_with_too_much_in_it_is_refused(tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(archive, limit, 2)
    with pytest.raises(InputError, match=rf"a\.zip: .* limit of .*{words}"):
        read_problem(zipped(tmp_path / "a.zip", SAMPLE | {"problem.yaml": LIMITS}))


def test_samples_are_tests_enough(tmp_path):
    folder = package(tmp_path, SAMPLE | NO_SECRET)
    assert [judged(folder, f"print({n})").verdict for n in (5, 6)] == ["AC", "WA"]


def test_names_that_are_ignored(tmp_path):
    ignored = ["1 copy.in", "1 (2).ans", "-2.in", "2.in~", "old copy/3.in", "a.disabled/3.in"]
    ignored += ["4.in.disabled", "4.ans"]
    files = {f"data/secret/{name}": "" for name in [*ignored, "тест.in", "тест.ans"]}
    files |= {f"submissions/accepted/{name}": "" for name in ("a.c++", "a.py.disabled", "b .py")}
    problem = read_problem(package(tmp_path, files))
    assert [case.name for case in problem.cases] == ["secret/1", "secret/тест"]
    assert list(problem.solutions()) == ["a.c++"]


@pytest.mark.parametrize("name", ["test 1", "group 1/1"])
def test_hidden_tests_are_not_all_ignored_in_silence(tmp_path, name):
    files = {f"data/secret/{name}.{kind}": "" for kind in ("in", "ans")}
    with pytest.raises(InputError, match=f"{name.partition('/')[0]}.*no hidden test is left"):
        read_problem(package(tmp_path, SAMPLE | NO_SECRET | files))


@pytest.mark.parametrize("name", ["a.ctd.template", "a.py.disabled", "a.disabled/a.py", "README"])
def test_a_leftover_is_no_validator(tmp_path, name):
    folder = package(tmp_path, {f"output_validators/{name}": "exit(43)"})
    assert judged(folder, "print(5)").verdict == "AC"
    files = {"problem.yaml": LIMITS + "validation: custom", "output_validators/v.py": "exit(42)"}
    assert judged(package(tmp_path, files), "print(6)").verdict == "AC"
