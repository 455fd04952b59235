import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.contest.accounts import nicks


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("vasya", "VASYA"),
        ("vasya", "vаsyа"),  # Cyrillic а
        ("BOPOH", "ворон"),
        ("KOT", "кот"),
        ("Ilya", "llya"),
        ("ilya", "1lya"),
        ("bob", "b0b"),
        ("modern", "modem"),
        ("Пётр", "петр"),
        ("José", "jose"),
        ("vasya", "ｖａｓｙａ"),
        ("vasya", "va\u200bsya"),
        ("big  bob", "big_bob"),
    ],
)
def test_nicks_that_look_alike_are_one(one, other):
    assert nicks.is_valid(one)
    assert nicks.is_valid(other)
    assert nicks.key(one) == nicks.key(other)


def test_the_key_is_what_format_1_stored():
    assert nicks.key("Ворон-Пётр 01.rn") == "bopoh_netp_ol_m"


def test_nicks_that_look_different_stay_apart():
    names = [
        "vasya",
        "vasya2",
        "Вася",
        "Ваня",
        "masha",
        "Маша",
        "Миша",
        "petya",
        "Петя",
        "_a_",
        "Вася П.",
    ]
    assert all(map(nicks.is_valid, names))
    assert len(set(map(nicks.key, names))) == len(names)


@pytest.mark.parametrize(
    "nick", ["", " ", "νasya", "<script>", "=1+1", "-x", "a/b", "x" * 33, "a\0b", "\u0301"]
)
def test_other_alphabets_and_signs_are_refused(nick):
    assert not nicks.is_valid(nick)


@given(st.text("abmnrIl01оОкКёЁйЙвВ_ .", max_size=8))
def test_letter_case_and_tidying_never_change_the_key(nick):
    assert {nicks.key(f(nick)) for f in (str.upper, str.lower, nicks.tidy)} == {nicks.key(nick)}
