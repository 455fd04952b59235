"""Makes openings that the engine finds even."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.balance import balance
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import BLACK, Player, Point, Question
from kletka.games.gomoku.engine.scores import chance
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell, Rules
from kletka.translation import gettext as _

STONES = range(3, 9)
TRIALS = 27
LIMITS = Limits(max_depth=9, max_node=1_000_000)  # no clock, so that a seed decides the openings
TOLERANCE = 0.04  # of the chance, either side of a half
# The most even of many estimates is often just the most mistaken, so a longer search checks it.
CHECK_LIMITS = Limits(max_node=100_000)
CHECK_TOLERANCE = 0.06
MOST_FAILURES = 200  # in a row


def balanced_openings(rules: Rules, seed: int | None = None) -> Iterator[Position]:
    """No two are the same, even turned or mirrored."""
    random, failures = Random(seed), 0
    seen: set[tuple[tuple[int, int, int], ...]] = set()
    player = _new_player(rules)
    while failures < MOST_FAILURES:
        question = Question({}, BLACK, LIMITS, time.monotonic())
        points, score = balance(player, question, random.choice(STONES), random, TRIALS)
        form = _least_form(points, rules.size)
        failures += 1
        is_even = abs(chance(round(score)) - 0.5) <= TOLERANCE
        if is_even and form not in seen and _stays_even(points, rules):
            seen.add(form)
            failures = 0
            yield Position([Cell(*point) for point in points], rule=rules.rule, size=rules.size)
    raise InputError(_("no more balanced openings were found on this board"))


def _new_player(rules: Rules) -> Player:
    return Player(rules.size, rules.rule, weights.shipped(), LEVELS[STRONGEST])


def _stays_even(points: Sequence[Point], rules: Rules) -> bool:
    stones = {point: ply % 2 for ply, point in enumerate(points)}
    question = Question(stones, len(points) % 2, CHECK_LIMITS, time.monotonic())
    return abs(chance(_new_player(rules).choose(question).score) - 0.5) <= CHECK_TOLERANCE


def _least_form(points: Sequence[Point], size: int) -> tuple[tuple[int, int, int], ...]:
    """The same for all orders of the moves and all symmetries of the board."""
    stones = [(x, y, ply % 2) for ply, (x, y) in enumerate(points)]
    forms = []
    for _turn in range(4):
        stones = [(size - 1 - y, x, colour) for x, y, colour in stones]
        forms += [sorted(stones), sorted((y, x, colour) for x, y, colour in stones)]
    return tuple(min(forms))
