"""The bundled problems: right solutions pass, and hidden tests catch each wrong one."""

import subprocess
import sys
from dataclasses import replace

import pytest

from kletka.judge import bundled
from kletka.judge.judging import judge
from kletka.judge.package.reader import read_problem
from kletka.languages.table import language_named

SUBMISSIONS = sorted(p for it in bundled.FOLDERS.values() for p in it.glob("submissions/*/*.*"))
# The test that is made for each mistake.
CAUGHT_BY = {
    "bent_ships": "bent",
    "corner_touch": "corners",
    "long_ship": "long",
    "one_diagonal": "corners",
    "totals_only": "counts",
    "wraparound": "borders",
    "block_never_wins": "crossings",
    "exactly_five": "overlines",
    "never_blocks": "must-block",
    "one_four_a_line": "two-fours-on-a-line",
    "same_cell_twice": "one-four-twice",
}


@pytest.fixture(scope="module")
def reseeded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems")
    for name in bundled.NAMES:
        bundled.copy_bundled(name, folder / name, seed=1)
    return folder


@pytest.mark.parametrize("path", SUBMISSIONS, ids=lambda path: path.name)
def test_each_submission_gets_its_verdict(reseeded, path):
    problem, verdict = read_problem(reseeded / path.parts[-4]), "AC"
    if path.parent.name != "accepted":
        cases = tuple(case for case in problem.cases if case.name[10:] == CAUGHT_BY[path.stem])
        problem, verdict = replace(problem, root=replace(problem.root, members=cases)), "WA"
    language = "python" if path.suffix == ".py" else "bcc"
    assert (
        judge(problem, path.read_bytes(), language_named(language), file_name=path.name).verdict
        == verdict
    )


@pytest.mark.parametrize("name", bundled.NAMES)
def test_the_inputs_are_as_the_statement_promises(reseeded, name):
    command = [sys.executable, "-S", reseeded / name / "input_validators/validate.py"]
    for case in read_problem(reseeded / name).cases:
        assert subprocess.run(command, input=case.input.read_bytes()).returncode == 42, case.name
    assert subprocess.run(command, input=b"1\n", capture_output=True).returncode != 42


@pytest.mark.parametrize("name", bundled.NAMES)
def test_the_seed_decides_the_hidden_tests(reseeded, tmp_path, name):
    def inputs(where):
        return [case.input.read_bytes() for case in read_problem(where).cases]

    bundled.copy_bundled(name, tmp_path, seed=1)
    assert inputs(tmp_path) == inputs(reseeded / name) != inputs(name)


@pytest.mark.parametrize("name", bundled.NAMES)
def test_it_speaks_both_languages(name):
    problem = read_problem(name)
    assert problem.title("ru") != problem.title("en")
    for language in ("en", "ru"):
        assert problem.statement(language).name == f"problem.{language}.md"
        assert problem.settings.input_file in problem.statement(language).read_text()
