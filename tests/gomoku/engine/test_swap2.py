import time
from statistics import mean

import pytest

from kletka.games.gomoku.engine import swap2, weights
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import Player, Question
from kletka.games.gomoku.engine.scores import chance
from tests.gomoku.engine.managers import talk

BLACK_AHEAD = ["7,7", "0,0", "8,8"]
WHITE_AHEAD = ["0,0", "7,7", "14,0", "8,8", "0,14"]


def answer(stones, settings="START 15"):
    return talk(";".join([settings, "SWAP2BOARD", *stones, "DONE"]))[-1].split()


def unevenness(stones):
    colours = {tuple(map(int, stone.split(","))): i % 2 for i, stone in enumerate(stones)}
    player = Player(15, "freestyle", weights.shipped(), LEVELS[STRONGEST])
    choice = player.choose(Question(colours, 1, Limits(max_node=20_000), time.monotonic()))
    return abs(chance(choice.score) - 0.5)


def test_it_takes_the_better_colour():
    assert answer(BLACK_AHEAD) == ["SWAP"]
    assert len(answer(WHITE_AHEAD)) == 1
    assert answer(WHITE_AHEAD) != ["SWAP"]


def test_its_three_stones_vary_and_are_nearly_even():
    openings = [answer([], f"START 15; INFO max_node 150000; INFO seed {n}") for n in range(4)]
    assert len(set(map(tuple, openings))) == 4
    assert mean(map(unevenness, openings)) < 0.1


@pytest.mark.parametrize("settings", ["START 5", "START 22; INFO rule 4; INFO timeout_turn 1"])
def test_it_has_three_stones_on_any_board_and_in_any_time(settings):
    assert len(set(answer([], settings))) == 3


def test_to_an_even_opening_it_adds_two_stones_that_keep_it_even(monkeypatch):
    settings = "START 15; INFO max_node 80000; INFO seed 1"
    opening = answer([], settings)
    monkeypatch.setattr(swap2, "EVEN", 200)
    stones = [*opening, *answer(opening, settings)]
    assert len(set(stones)) == 5
    assert unevenness(stones) < 0.15


def test_yixin_board_is_told_in_its_own_words():
    opening = talk("START 15; yxswap2step1")[1:]
    assert [line.split()[:3] for line in opening] == [
        ["MESSAGE", "SWAP2", f"MOVE{number}"] for number in (1, 2, 3)
    ]
    for stones, step, told in [(BLACK_AHEAD, 2, "SWAP1 YES"), (WHITE_AHEAD, 3, "SWAP2 NO")]:
        board = ";".join(f"{stone},{2 - i % 2}" for i, stone in enumerate(stones))
        script = f"START 15; yxboard; {board}; done; yxswap2step{step}"
        assert talk(script)[-1] == f"MESSAGE SWAP2 {told}"
