import os

import pytest

from tests.faults.gallery import ordinary_user, show, show_as
from tests.modules import cpp_source
from tests.sandbox.test_confinement import HEADERS


@pytest.fixture(scope="module")
def user():
    with ordinary_user() as user:
        yield user


def assert_all_stopped(findings):
    assert len(findings) >= 30
    assert {name: finding for name, finding in findings.items() if finding} == {}


@pytest.mark.skipif(os.getuid() != 0, reason="needs root")
def test_as_root_each_is_stopped_with_the_right_reason(tmp_path):
    assert_all_stopped(dict(show(tmp_path, is_quick=True)))


def test_as_an_ordinary_user_each_is_stopped_with_the_right_reason(user):
    assert_all_stopped(show_as(user, is_quick=True))


def test_an_ordinary_users_tournament_is_confined_too(user):
    run, home = user
    (secret := home / "secret.txt").write_text("31337\n")
    (folder := home / "class").mkdir()
    theft = f'if (fopen("{secret}", "r")) exit(1); fork();'
    (folder / "thief.cpp").write_text(cpp_source(HEADERS, theft))
    (folder / "honest.cpp").write_text(cpp_source())
    table = run("kletka", "tournament", "battleship", folder, check=True).stdout
    assert "violation: thief: tried to start a process" in table
