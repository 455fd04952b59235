"""Whom the ladder plays next, with games that only pretend to take time."""

import numpy as np
import pytest

from kletka.contest.ladder import tally as limits
from kletka.contest.ladder.tally import Tally


def play(tally, batch, costs):
    """As a worker would: the first game, and others until the batch's time is up."""
    spent = 0
    for one, other, number in batch.meetings:
        assert one < other
        assert number == tally.games[one, other]
        for pair in ((one, other), (other, one)):
            tally.games[pair] += 1
            tally.seconds[pair] += costs[one] + costs[other]
        if (spent := spent + costs[one] + costs[other]) > limits.BATCH_SECONDS:
            break
    return spent


@pytest.mark.parametrize("size", [0, 1, 2, 12])
def test_every_pair_plays_from_both_seats_within_its_limits(size):
    costs, tally = np.random.default_rng(size).choice([0.001, 0.05, 4], size), Tally(range(size))
    while batch := tally.next_batch([], [], only_urgent=False):
        play(tally, batch, costs)
    assert tally.is_placed().all()
    for one, other in zip(*np.triu_indices(size, 1), strict=True):
        games, cost = tally.games[one, other], costs[one] + costs[other]
        assert games % 2 == 0
        assert 2 <= games <= (2 if cost > 1 else limits.GAMES_A_PAIR)
        assert cost > 0.002 or games >= min(limits.GAMES_A_BOT / (size - 1), limits.GAMES_A_PAIR)


def test_a_new_bot_is_placed_at_once_however_many_slow_games_wait():
    costs, tally = [8] * 5 + [0.002] * 12, Tally(range(17))
    tally.is_stopped[16] = True  # it hasn't come yet
    for _ in range(40):
        play(tally, tally.next_batch([], [], only_urgent=False), costs)
    assert tally.waiting()[:5].any()
    tally.is_stopped[16] = False
    assert play(tally, tally.next_batch([], [], only_urgent=True), costs) < 1
    assert tally.is_placed()[16]
    assert tally.next_batch([], [], only_urgent=True) is None


def test_quick_bots_meet_first_even_if_the_machine_held_up_their_first_game():
    tally = Tally(range(30))
    tally.games[:], tally.seconds[:] = 4, 0.01
    for pair in ((7, 8), (8, 7)):
        tally.games[pair], tally.seconds[pair] = 1, 0.5
    assert tally.next_batch([], [], only_urgent=False).meetings[0] == (7, 8, 1)


def test_a_pair_is_in_one_batch_at_a_time():
    tally = Tally(range(3))
    tally.games[:], tally.seconds[:] = 20, 0.01
    batch = tally.next_batch([(0, 1), (1, 2)], [1], only_urgent=False)
    assert {meeting[:2] for meeting in batch.meetings} == {(0, 2)}


def test_in_a_large_field_each_bot_meets_a_bounded_number():
    waiting = Tally(range(1, 1001)).waiting()
    assert (waiting == waiting.T).all()
    assert 150 < waiting.sum(axis=1).min() <= waiting.sum(axis=1).max() < 250
    assert Tally(range(1, 202)).waiting().sum() == 201 * 200
