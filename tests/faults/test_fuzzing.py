import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.faults.fuzzing import PARSERS, is_taken, mangled


@pytest.mark.parametrize("name", PARSERS)
def test_the_samples_are_sound(name):
    for sample in PARSERS[name][1]:
        assert is_taken(name, sample.encode() if isinstance(sample, str) else sample)


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=25)
@given(st.randoms())
def test_a_mangled_input_is_taken_or_refused_in_words(name, random):
    is_taken(name, mangled(name, random))
