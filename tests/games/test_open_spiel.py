"""OpenSpiel has rules of its own for two bundled games, and an example plays any of its games."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from kletka.game import Result
from kletka.game.loading import find_game

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this Python")

ADAPTER = Path(__file__).parents[2] / "examples/games/spiel.py"
RESULTS = {(1, -1): Result.FIRST_WINS, (-1, 1): Result.SECOND_WINS, (0, 0): Result.DRAW}


@pytest.mark.parametrize(
    ("name", "theirs", "moves"),
    [
        ("connect-four", "connect_four", list("1234567")),
        ("reversi", "othello", [*(c + r for r in "12345678" for c in "abcdefgh"), "pass"]),
    ],
)
def test_a_thousand_random_games_have_the_same_moves_and_results(name, theirs, moves):
    rules, peer, chance = find_game(name).rules, pyspiel.load_game(theirs), random.Random(1)
    results = Counter()
    for _ in range(1000):
        state, other = rules.start(chance), peer.new_initial_state()
        while not other.is_terminal():
            assert (rules.result(state), rules.turn(state)) == (None, other.current_player())
            assert rules.moves(state) == [moves[action] for action in other.legal_actions()]
            other.apply_action(action := chance.choice(other.legal_actions()))
            state = rules.after(state, moves[action])
        assert rules.result(state) is RESULTS[tuple(other.returns())]
        results[rules.result(state)] += 1
    assert len(results) == 3


@pytest.mark.parametrize("title", ["leduc_poker", "pig(winscore=20)"])
def test_the_adapter_plays_a_tournament_that_can_be_drawn(kletka, tmp_path, title):
    (tmp_path / "mine.py").write_text("def makemove(view, moves): return moves[-1]")
    words = ("mine.py", "builtin:random", "--spiel", title, "--games=4", "--out=cup")
    assert kletka("tournament", ADAPTER, *words, cwd=tmp_path).returncode == 0
    games = list(map(json.loads, kletka("games", tmp_path / "cup").stdout.splitlines()))
    assert len(games) == 4
    assert {game["reason"] for game in games} <= {"won", "draw"}
    shown = kletka("replay", tmp_path / "cup", 1).stdout
    assert games[0]["moves"][0].split()[-1] in shown
    assert "can't be drawn" not in shown


def test_the_adapter_deals_by_the_seed_and_hides_the_other_players_card():
    rules = find_game(str(ADAPTER)).with_settings({"spiel": "kuhn_poker"}).rules
    deals = [rules.start(random.Random(seed)) for seed in range(40)]
    assert deals[0].history() == rules.start(random.Random(0)).history()
    assert len({tuple(deal.history()) for deal in deals}) == 6
    assert len({(deal.history()[0], rules.view(deal, 0)) for deal in deals}) == 3
