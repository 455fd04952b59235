import re
import subprocess
from itertools import pairwise

import pytest

from kletka.games.battleship.builtin import BUILTINS, builtin_source
from kletka.games.battleship.game import Battleship
from tests.modules import detail_of

LADDER = ("random", "finisher", "surveyor", "smuggler", "champion")
GAMES = {"finisher": 20, "surveyor": 200, "smuggler": 40, "champion": 100}  # by how close it is


def test_every_built_in_but_the_sample_is_a_rung():
    assert list(BUILTINS) == ["sample", *LADDER]


@pytest.mark.parametrize("name", LADDER)
def test_the_2004_contest_would_accept_it(name):
    source = builtin_source(name)
    assert len(source) <= 40_000
    assert source.isascii()
    headers = set(re.findall(rb"#\s*include\s*(\S+)", source))
    assert headers <= {b"<math.h>", b"<stdlib.h>", b"<string.h>", b"<time.h>"}
    flags = ["-std=c++98", "-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]
    done = subprocess.run(["g++", *flags, "-x", "c++", "-"], input=source, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(("lower", "upper"), list(pairwise(LADDER)))
def test_each_rung_plays_legally_and_beats_the_one_below(lower, upper):
    game, wins, games = Battleship(), 0, GAMES[upper]
    bots = (game.builtin(upper), game.builtin(lower))
    for number in range(games):
        side = number % 2
        outcome = game.play((bots[side], bots[1 - side]), (2 * number, 2 * number + 1))
        assert outcome.reason == "sunk", detail_of(outcome)
        wins += outcome.result == side
    assert wins > games / 2
