import os

import pytest

from tests.faults.gallery import show, show_as_ordinary_user


def assert_all_stopped(findings):
    assert len(findings) >= 30
    assert {name: finding for name, finding in findings.items() if finding} == {}


@pytest.mark.skipif(os.getuid() != 0, reason="needs root")
def test_as_root_each_is_stopped_with_the_right_reason(tmp_path):
    assert_all_stopped(dict(show(tmp_path, is_quick=True)))


def test_as_an_ordinary_user_each_is_stopped_with_the_right_reason():
    assert_all_stopped(show_as_ordinary_user(is_quick=True))
