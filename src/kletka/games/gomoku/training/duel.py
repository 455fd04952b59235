"""Quick games of the engine against itself, limited by nodes, so that load changes no result."""

import time
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.balance import balance
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import BLACK, Player, Point, Question
from kletka.games.gomoku.engine.scores import plies_to_five
from kletka.games.gomoku.engine.tuning import TUNING

SIZE = 15


class Duel(NamedTuple):
    result: float  # black's: 1, 0.5 or 0
    scores: list[tuple[int, int]]  # each mover's colour and score, where that was an estimate


def new_player(rule: str, tuning: Mapping[str, float] = TUNING) -> Player:
    return Player(SIZE, rule, weights.shipped(), LEVELS[STRONGEST], tuning=tuning)


def new_opening(rule: str, random: Random) -> tuple[Point, ...]:
    """Roughly even."""
    question = Question({}, BLACK, Limits(max_depth=3, max_node=20_000), time.monotonic())
    return balance(new_player(rule), question, random.randint(3, 8), random, 24).points


def play(players: Sequence[Player], opening: Sequence[Point], limits: Limits, longest: int) -> Duel:
    """The first player is black. A game that is still open at `longest` stones is a draw."""
    stones = {point: ply % 2 for ply, point in enumerate(opening)}
    scores: list[tuple[int, int]] = []
    while len(stones) < longest:
        colour = len(stones) % 2
        choice = players[colour].choose(Question(stones, colour, limits, time.monotonic()))
        plies = plies_to_five(choice.score)
        if plies in (1, 2):  # it makes five, or can't stop one
            return Duel(float((choice.score > 0) != colour), scores)
        if choice.depth and not plies:  # the block of a four isn't searched
            scores.append((colour, choice.score))
        stones[choice.point] = colour
    return Duel(0.5, scores)
