import math

from hypothesis import given
from hypothesis import strategies as st

from kletka.games.gomoku.engine.limits import OWN_MEMORY, THREAD_MEMORY, UNLIMITED_TIME, Limits


@given(st.integers(1, 10**7), st.integers(-1000, UNLIMITED_TIME), st.integers(1, 484))
def test_a_move_takes_less_than_the_turn_and_than_what_is_left(turn, left, empty_cells):
    enough, most = Limits(timeout_turn=turn, time_left=left).seconds(empty_cells)
    assert 0 <= enough <= most < turn / 1000
    assert most < left / 1000 or most == 0


@given(st.integers(2000, 10**7), st.integers(5, 22))
def test_the_clock_lasts_until_the_board_is_full(left, size):
    for empty_cells in range(size * size, 0, -2):
        left -= 1 + 1000 * Limits(time_left=left).seconds(empty_cells)[1]
    assert left > 0


def test_what_no_limit_and_zero_mean():
    assert Limits().seconds(200) == (5, 5)
    assert Limits(timeout_turn=0).seconds(200) == (0, 0)
    assert Limits(timeout_turn=0, max_depth=9, time_left=UNLIMITED_TIME).seconds(200)[1] == math.inf


@given(st.integers(1, 2**40), st.integers(-1, 1000), st.floats(0, math.inf))
def test_threads_and_table_fit_in_memory(memory, threads, seconds):
    limits = Limits(max_memory=memory, thread_num=threads)
    table = limits.table_bytes(seconds)
    assert table.bit_count() <= 1
    assert not table or OWN_MEMORY + (limits.threads() - 1) * THREAD_MEMORY + table <= memory
