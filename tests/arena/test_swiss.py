import hashlib
import json
import sqlite3
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import combinations
from random import Random

import pytest

from kletka.arena.matching import FREE, maximise
from kletka.arena.store import FILE_NAME
from kletka.arena.swiss import Swiss
from kletka.game.result import Result
from tests.processes import games_in


def rounds(size, count, seed, result=lambda one, other: int(one > other)):
    """One game a pair; by default the earlier bot wins."""
    swiss = Swiss([f"bot{i}" for i in range(size)], 1, seed)
    for _ in range(count):
        yield (pairs := list(swiss.pairs()))
        swiss.add_round([(one, other, result(one, other), False) for one, other, _ in pairs])


def most_pairs(bots, may_meet):
    @cache
    def among(free):
        options = (1 + among(free[1:i] + free[i + 1 :]) for i in partners(free))
        return max([among(free[1:]), *options]) if free else 0

    def partners(free):
        return [i for i in range(1, len(free)) if may_meet(free[0], free[i])]

    return among(tuple(bots))


def test_the_search_finds_as_many_pairs_as_trying_them_all():
    random = Random(1)
    for _ in range(500):
        size = random.randint(4, 12)
        edges = {frozenset(pair) for pair in combinations(range(size), 2) if random.random() < 0.27}

        def may_meet(one, other, edges=edges):
            return {one, other} in edges

        maximise(partners := [FREE] * size, may_meet)
        paired = [(one, other) for one, other in enumerate(partners) if other >= 0]
        assert all(may_meet(one, other) and partners[other] == one for one, other in paired)
        assert len(paired) == 2 * most_pairs(range(size), may_meet)


@pytest.mark.parametrize("size", [2, 3, 6, 7, 10])
def test_a_rematch_or_a_second_bye_comes_only_where_it_cannot_be_helped(size):
    for seed in range(20):
        random, met, places = Random(seed), set(), range(size + size % 2)
        for pairs in rounds(
            size, len(places) - 1, seed, lambda *_, r=random: r.choice(list(Result))
        ):
            now = [frozenset(pair[:2]) for pair in pairs]
            playing = set().union(*now)
            assert len(playing) == size // 2 * 2
            assert [bool(before) for *_, before in pairs] == [pair in met for pair in now]
            now += [frozenset(places) - playing] * (size % 2)
            assert len({*now} - met) == most_pairs(places, lambda *pair, m=met: {*pair} not in m)
            met.update(now)


def test_like_scores_meet_and_first_moves_are_shared_out():
    wins, first_moves = Counter(), Counter()
    for pairs in rounds(64, 6, seed=1):
        assert sum(wins[one] != wins[other] for one, other, _ in pairs) <= 4
        wins.update(min(one, other) for one, other, _ in pairs)
        first_moves.update(one for one, _, _ in pairs)
    assert [bot for bot in wins if wins[bot] == 6] == [0]
    assert {first_moves[bot] for bot in range(64)} <= {2, 3, 4}


def test_the_bye_goes_to_the_last_that_has_had_none():
    points, rested = Counter(), set()
    for pairs in rounds(21, 4, seed=1):
        (bye,) = {*range(21)} - {bot for pair in pairs for bot in pair[:2]} - rested
        assert points[bye] == min(points[bot] for bot in {*range(21)} - rested)
        points.update([bye, *(min(one, other) for one, other, _ in pairs)])
        rested.add(bye)


def test_the_pairs_for_a_seed_never_change():
    pinned = [[(1, 3, 0), (2, 4, 0)], [(1, 2, 0), (0, 3, 0)], [(4, 1, 0), (0, 2, 0)]]
    assert list(rounds(5, 3, seed=1)) == pinned
    assert list(rounds(5, 3, seed=2)) != pinned


def test_late_rounds_are_paired_as_the_first_release_paired_them():
    """In these the greedy pairs often need changing, and many changes would do."""
    played = [list(rounds(n, n - 1, n, lambda a, b: (a * b + a) % 3)) for n in range(4, 41)]
    assert hashlib.sha256(repr(played).encode()).hexdigest()[:16] == "8a45bed04ed8cded"


def test_a_swiss_tournament_counts_byes_and_resumes_within_a_round(kletka, tmp_path):
    bots = [f"{name}=builtin:random" for name in "abcde"]
    command = ("tournament", "battleship", *bots, "--swiss", 3, "--seed", 1, "--out", tmp_path)
    rows = json.loads(kletka(*command, "--json").stdout)["standings"]
    played, points = games_in(tmp_path), {row["bot"]: row["points"] for row in rows}
    assert sorted(row["byes"] for row in rows) == [0, 0, 1, 1, 1]
    assert sum(points.values()) == len(played) + 3 * 2 == 18
    for row in rows:
        met = {name for game in played if row["bot"] in game.players for name in game.players}
        assert row["buchholz"] == sum(points[name] for name in met - {row["bot"]})
    assert rows == sorted(rows, key=lambda row: (-row["points"], -row["buchholz"]))

    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript("DELETE FROM games WHERE number = 6 OR number > 7")
    assert "Buchholz" in kletka(*command, "--jobs", 3).stdout
    assert games_in(tmp_path) == played
    assert "all met after 5 rounds" in kletka(*command, "--swiss", 6).stderr
