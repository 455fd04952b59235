from collections import Counter

import pytest

from kletka.arena.schedule import fixtures
from kletka.game.bots import Bot, Kind


def entrants(names):
    return [Bot(name, Kind.CPP, b"") for name in names]


def pairings(names, games, **kind):
    return [tuple(bot.name for bot in f.bots) for f in fixtures(entrants(names), games, **kind)]


def test_everyone_plays_everyone_twice_each_starting_once():
    assert ["".join(pair) for pair in pairings("abc", 2)] == ["ab", "ba", "ac", "ca", "bc", "cb"]


def test_in_a_gauntlet_only_the_first_bot_meets_the_others():
    assert list(map("".join, pairings("abc", 2, gauntlet=True))) == ["ab", "ba", "ac", "ca"]


@pytest.mark.parametrize("games", [1, 3, 4])
def test_first_moves_are_shared_out_evenly(games):
    played = pairings("abcdefg", games)
    assert len(played) == 21 * games
    assert set(Counter(first for first, _ in played).values()) == {3 * games}


def test_every_seat_has_a_seed_of_its_own_that_other_entrants_do_not_change():
    def seeds(names, seed):
        return [s for fixture in fixtures(entrants(names), 50) for s in fixture.seeds(seed)]

    assert len({*seeds("abc", 1), *seeds("abc", 2)}) == 600
    assert set(seeds("ac", 1)) < set(seeds("abc", 1))
