import random

import pytest

from kletka.arena.standings import planned_games, standings
from kletka.arena.store import write_store
from kletka.arena.tournament import Plan
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Outcome, Record
from kletka.game.result import Result
from kletka.games.battleship.game import Battleship
from kletka.report.table import cross_table

RESULTS = {">": Result.FIRST_WINS, "<": Result.SECOND_WINS, "=": Result.DRAW, "x": Result.BOTH_LOSE}


def plan_for(names, **options):
    return Plan(Battleship(), [Bot(name, Kind.PYTHON, b"") for name in names], seed=0, **options)


def table(folder, names, games, **options):
    """In `games`, a>b is a win for a, a=b a draw, and axb a loss for both."""
    plan = plan_for(names, **options)
    with write_store(folder) as store:
        store.begin(plan.settings(), plan.bots)
        store.add(
            Record(n, (one, other), Outcome(RESULTS[sign], "", b"", (0, 0), (b"", b"")))
            for n, (one, sign, other) in enumerate(games.split(), 1)
        )
        return standings(store)


def ranks(result):
    return " ".join(f"{row.rank}{row.bot}" for row in result.rows)


def test_a_challenger_is_below_the_bot_that_beat_it_though_it_has_more_points(tmp_path):
    result = table(tmp_path, "cabd", "c>a a<c c>b b<c c<d d>c", gauntlet=True)
    assert ranks(result) == "1d 2c 3a 3b"
    assert [row.points for row in result.rows] == [2, 4, 0, 0]
    assert list(cross_table(result))[1:] == [
        "1  d               -  2  .  .",
        "2  c               0  -  2  2",
        "3  a               .  0  -  .",
        "4  b               .  0  .  -",
    ]


def test_in_any_gauntlet_a_bot_is_above_or_below_the_challenger_as_their_games_ended(tmp_path):
    rng = random.Random(1)
    for _ in range(40):
        others, signs = "abdefghijk"[: rng.randint(2, 10)], rng.choice(["><=", ">>>><", "<<<=>"])
        games = {other: rng.choices(signs, k=4) for other in others}
        spelled = " ".join(f"c{sign}{other}" for other in others for sign in games[other])
        rank = {row.bot: row.rank for row in table(tmp_path, "c" + others, spelled).rows}
        for other in others:
            lead = games[other].count(">") - games[other].count("<")
            assert not lead or lead * (rank[other] - rank["c"]) > 0, spelled


def test_midway_a_bot_with_no_result_is_last_and_more_games_are_no_advantage(tmp_path):
    result = table(tmp_path, "abcdef", "a>b b<a a<c c>a a>d d<a axe")
    assert ranks(result) == "1c 2a 3b 3d 5e 5f"


def test_a_swiss_tournament_is_ranked_by_points_between_rounds_byes_included(tmp_path):
    rounds = "a>b b<a c>d d=c", "e>a a<e"
    assert ranks(table(tmp_path, "abcde", rounds[0], swiss=2)) == "1a 1e 3c 4d 5b"
    assert table(tmp_path, "abcde", " ".join(rounds), swiss=2).ranked_by_elo


@pytest.mark.parametrize("options", [{}, {"gauntlet": True}, {"swiss": 3}])
def test_a_store_knows_how_many_games_were_planned(tmp_path, options):
    plan = plan_for("abcde", games=3, **options)
    with write_store(tmp_path) as store:
        store.begin(plan.settings(), plan.bots)
        assert planned_games(store) == plan.size
