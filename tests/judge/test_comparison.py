"""The default output validator."""

import re
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.errors import InputError
from kletka.judge.comparison import Comparison


def accepts(flags, output, answer):
    return Comparison.from_flags(flags.split()).difference(output, answer) is None


@pytest.mark.parametrize(
    ("flags", "output", "answer", "is_right"),
    [
        ("", b" yes\r\n\n\v1\f", b"YES 1\n", True),
        ("", "да".encode(), "ДА".encode(), False),
        ("", b"1.0", b"1", False),
        ("", b"1\xa02", b"1 2", False),
        ("", b"", b"\n", True),
        ("case_sensitive", b"yes", b"YES", False),
        ("space_change_sensitive", b"a b\n", b"A B\n", True),
        ("space_change_sensitive", b"a b", b"a b\n", False),
        ("space_change_sensitive", b" a", b"a", False),
        ("float_tolerance 1e-6", b"3.14000000e-2 +1. .5 x", b"0.0314 1 0.5 X", True),
        ("float_absolute_tolerance 0.5", b"100.5", b"100", True),
        ("float_absolute_tolerance 0.5", b"100.6", b"100", False),
        ("float_relative_tolerance 0.01", b"-100.9", b"-100", True),
        ("float_relative_tolerance 0.01", b"1e-99", b"0", False),
        ("float_relative_tolerance 0.01 float_absolute_tolerance 0.1", b"0.1 101", b"0 100", True),
        ("float_tolerance 0", b"1.0", b"1", True),
        ("float_tolerance 1", b"NaN", b"nan", True),
        *(
            ("float_tolerance 9", odd, b"10", False)
            for odd in b"nan inf 1_0 0xA 10,0 1e999".split()
        ),
    ],
)
def test_rule(flags, output, answer, is_right):
    assert accepts(flags, output, answer) == is_right


def plain_accepts(output, answer, case_sensitive, space_sensitive, tolerance):
    def runs(text):
        parts = [(space, bytes(run)) for space, run in groupby(text, b" \t\n\r\f\v".__contains__)]
        return [part for space, part in parts if space_sensitive or not space]

    def same(found, wanted):
        number = re.compile(rb"\d+\.?\d*|\.\d+")
        if tolerance and number.fullmatch(wanted):
            return bool(number.fullmatch(found)) and abs(float(found) - float(wanted)) <= 0.5
        return found == wanted if case_sensitive else found.lower() == wanted.lower()

    found, wanted = runs(output), runs(answer)
    return len(found) == len(wanted) and all(map(same, found, wanted))


TEXTS = st.lists(st.sampled_from([b"a", b"A", b"1", b".", b" ", b"\n"]), max_size=5).map(b"".join)


@given(TEXTS, TEXTS, TEXTS, TEXTS, st.tuples(*[st.booleans()] * 3))
def test_agrees_with_a_plain_comparison(start, one, other, end, switches):
    names = ("case_sensitive", "space_change_sensitive", "float_absolute_tolerance 0.5")
    flags = " ".join(name for name, is_on in zip(names, switches, strict=True) if is_on)
    output, answer = start + one[:2] + end, start + other[:2] + end
    assert accepts(flags, output, answer) == plain_accepts(output, answer, *switches)


@pytest.mark.parametrize(
    ("output", "words"),
    [
        (b"1\n\n2 4", "line 3: expected '3', found '4'"),
        (b"1 2", "the output ends too soon: expected '3'"),
        (b"\n", "the output is empty: expected '1'"),
        (b"1 2 3\n" + b"4" * 99, f"line 2: expected the end, found '{'4' * 40}...'"),
    ],
)
def test_says_where_and_how(output, words):
    assert str(Comparison().difference(output, b"1 2 3\n")) == words


@pytest.mark.parametrize("flags", ["float_tolerance", "float_tolerance 0,1", "ignore_case"])
def test_a_bad_flag_is_refused(flags):
    with pytest.raises(InputError, match=flags.split()[0]):
        Comparison.from_flags(flags.split())
