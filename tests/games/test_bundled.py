"""What holds for every bundled game of one file."""

import random
import re

import pytest

from kletka.errors import InputError
from kletka.game import Result
from kletka.game.bots import Bot, Kind
from kletka.game.loading import bundled_games, find_game
from kletka.tester.games import check_game

NAMES = [name for name, path in bundled_games().items() if path.is_file()]
SMALL = {
    "connect-four": {"columns": 5, "rows": 4, "line": 3},
    "reversi": {"size": 6, "walls": 18},
    "milton-bradley": {"size": 5, "ships": "3-2-2"},
}


def test_the_three_are_bundled():
    assert sorted(NAMES) == sorted(SMALL)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("is_small", [False, True])
def test_it_passes_the_authors_check(name, is_small):
    game = find_game(name).with_settings(SMALL[name] if is_small else {"time": 100})
    assert next(check_game(game, 3, seed=1)).startswith("PASSED")


@pytest.mark.parametrize("name", NAMES)
def test_both_statements_give_every_setting_and_the_same_signs(name):
    game = find_game(name)
    written = game.rules.__doc__, game.rules.translations["ru"]
    for text in written:
        assert set(re.findall(r"\{(\w+)\}", text)) == set(dict(game.values))
    english, russian = (set(re.findall(r"`[^`]+`", text)) for text in written)
    assert english == russian
    assert game.viewer().title("en") != game.viewer().title("ru")


@pytest.mark.parametrize("name", NAMES)
def test_a_click_can_find_every_move(name):
    rules, chance = find_game(name).rules, random.Random(1)
    state = rules.start(chance)
    while rules.result(state) is None:
        drawn = rules.draw(state, rules.turn(state))
        clickable = {"pass"}
        for grid in drawn if isinstance(drawn, list) else [drawn]:
            for column in grid.column_labels:
                rows = grid.row_labels or [""]
                clickable |= {cell for row in rows for cell in (column + row, row + column)}
        assert {move.split()[0] for move in rules.moves(state)} <= clickable
        state = rules.after(state, chance.choice(rules.moves(state)))


@pytest.mark.parametrize("name", NAMES)
def test_the_seeds_decide_the_opponents_games(name):
    game = find_game(name).with_settings(SMALL[name])
    assert game.builtins() == ["random", "easy", "medium", "hard"]
    for pair in (("easy", "medium"), ("medium", "hard")):
        one, again = (game.play(tuple(map(game.builtin, pair)), (1, 2)) for _ in "ab")
        assert not one.forfeit
        assert one.transcript == again.transcript


@pytest.mark.parametrize("name", NAMES)
def test_an_entry_can_search_with_the_rules_but_has_no_opponents_code(name):
    source = (
        "def makemove(view, moves, game):\n"
        "    assert not [name for name in dir(game) if name.startswith('bot_')]\n"
        "    state = game.parse(view)\n"
        "    return max(moves, key=lambda m: game.result(game.after(state, m)) is not None)"
    )
    game = find_game(name).with_settings(SMALL[name])
    outcome = game.play((Bot("b", Kind.PYTHON, source.encode()), game.builtin("random")), (1, 2))
    assert not outcome.forfeit


@pytest.mark.parametrize(
    ("name", "settings"), [("connect-four", {"columns": 5, "rows": 4}), ("reversi", {"size": 4})]
)
def test_the_hard_opponent_plays_endings_as_a_full_search_does(name, settings):
    rules, chance = find_game(name).with_settings(settings).rules, random.Random(2)

    def points(state, player):
        if (result := rules.result(state)) is not None:
            return 1 if result is Result.DRAW else 2 * (result == player)
        best = max if rules.turn(state) == player else min
        return best(points(rules.after(state, move), player) for move in rules.moves(state))

    choices_that_matter = 0
    while choices_that_matter < 25:
        state = rules.start(chance)
        while rules.result(state) is None:
            player, moves = rules.turn(state), rules.moves(state)
            if (view := rules.view(state, player)).count(".") <= 7:
                worth = {move: points(rules.after(state, move), player) for move in moves}
                assert worth[rules.bot_hard(view, moves)] == max(worth.values()), view
                choices_that_matter += len(set(worth.values())) > 1
            state = rules.after(state, chance.choice(moves))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("connect-four", {"columns": 0}, "from 3 to 16 columns"),
        ("connect-four", {"line": 8}, "must fit on the board"),
        ("reversi", {"size": 7}, "an even number"),
        ("reversi", {"size": 4, "walls": 1}, "room for 0 to 0 walls"),
        ("milton-bradley", {"ships": "five"}, "as in 5-4-3-3-2"),
        ("milton-bradley", {"ships": "11"}, "run out of room"),
        ("milton-bradley", {"size": 5}, "run out of room"),
    ],
)
def test_settings_that_make_no_game_are_refused(name, settings, message):
    with pytest.raises(InputError, match=message):
        find_game(name).with_settings(settings)
