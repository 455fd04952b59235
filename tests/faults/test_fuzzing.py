import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.faults.fuzzing import PARSERS, is_taken, mangled


@pytest.mark.parametrize("name", PARSERS)
def test_the_samples_are_sound(name):
    for sample in PARSERS[name][1]:
        assert is_taken(name, sample.encode() if isinstance(sample, str) else sample)


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=15)
@given(st.randoms())
def test_a_mangled_input_is_taken_or_refused_in_words(name, random):
    is_taken(name, mangled(name, random))


@pytest.mark.parametrize(
    "message",
    [
        b"ERROR: AddressSanitizer: " + b"a" * 30_000,
        b"module.cpp:%b:1: runtime error: " % (b"9" * 5000),
        b"    7 | oops // a:%b:1: error: " % (b"9" * 5000),
    ],
    ids=["a long word", "a long number in output", "a long number in a quoted line"],
)
def test_what_a_bot_slips_into_a_tools_message_is_harmless(message):
    assert is_taken("tools' messages", message)


@pytest.mark.parametrize("before", [b"for (", b"for (int ", b"for (int *", b"for (int i"])
def test_a_long_comment_in_a_loops_header_does_not_stall(before):
    assert is_taken("old C++ module", b"void f() { %b/*%b*/ ?" % (before, b"-" * 39_000))
