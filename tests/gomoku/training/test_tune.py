from random import Random

from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.tuning import TUNING
from kletka.games.gomoku.training import tune


def test_a_search_that_tries_one_move_loses_its_games():
    narrow, random = {**TUNING, "tries": 0, "tries_a_ply": 0, "shortfall_tries": 0}, Random(1)
    points = [tune.play_pair([TUNING, narrow], Limits(max_node=1500), random) for _ in range(8)]
    assert sum(points) > 11


def test_constants_move_towards_the_winner(monkeypatch):
    def wider_wins(rivals, limits, random):
        return 2 * (rivals[0]["window"] > rivals[1]["window"])

    monkeypatch.setattr(tune, "play_pair", wider_wins)
    *_, tuned = tune.tune(200, 1, 0)
    moved = {name: (tuned[name] - TUNING[name]) / tune.NUDGES[name] for name in TUNING}
    assert moved.pop("window") > 4 * max(map(abs, moved.values()))


def test_no_constant_changes_its_sign(monkeypatch):
    def less_wins(rivals, limits, random):
        return 2 * (rivals[0]["defence_plies"] < rivals[1]["defence_plies"])

    monkeypatch.setattr(tune, "play_pair", less_wins)
    *_, tuned = tune.tune(200, 1, 0)
    assert tuned["defence_plies"] == 0
