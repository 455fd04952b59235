"""Adds stones that leave a position as even as possible, for Swap2 and for sets of openings."""

from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from kletka.errors import InputError
from kletka.games.gomoku.engine.player import Player, Point, Question, Stones
from kletka.games.gomoku.engine.scores import plies_to_five

TRIALS = 128  # the sets of stones that are drawn
FINALISTS = 3
REACH = 3  # the stones lie this near to one point, so that they have to do with each other


class Balance(NamedTuple):
    points: tuple[Point, ...]  # in the order of play
    score: float  # for the side that then moves


def balance(
    player: Player, question: Question, stones: int, random: Random, trials: int = TRIALS
) -> Balance:
    """Draws sets of stones, and searches the more even third of them deeper, again and again."""
    drawn = dict.fromkeys(_draw(player, question, stones, random) for _ in range(trials))
    if not (rivals := [Balance(points, 0) for points in drawn if points]):
        raise InputError(f"there is no room for {stones} more stones that leave the game open")
    nodes = question.limits.nodes()
    for depth in count(1, 2):
        searched: list[Balance] = []
        for points, _ in rivals:
            limits = replace(question.limits, max_depth=depth)
            if question.limits.max_node > 0:
                limits.max_node = max(1, nodes)
            after = replace(_after(question, points), limits=limits)
            choices = [choice for choice, *_ in player.think(after, 1)]
            nodes -= choices[-1].nodes
            is_cut_short = choices[-1].depth < depth and not plies_to_five(choices[-1].score)
            if is_cut_short and (searched or depth > 1):
                return rivals[0] if depth > 1 else min(searched, key=_unevenness)
            # A score swings from one depth to the next.
            scores = [choice.score for choice in choices[-2:]]
            searched.append(Balance(points, sum(scores) / len(scores)))
        rivals = sorted(searched, key=_unevenness)[: max(FINALISTS, len(rivals) // 3)]
        if depth >= question.limits.depth() or plies_to_five(round(rivals[0].score)):
            break
    return rivals[0]


def _unevenness(rival: Balance) -> float:
    return abs(rival.score)


def _after(question: Question, points: tuple[Point, ...]) -> Question:
    added = {point: (question.colour + i) % 2 for i, point in enumerate(points)}
    colour = (question.colour + len(points)) % 2
    return replace(question, stones={**question.stones, **added}, colour=colour, barred=())


def _draw(player: Player, question: Question, stones: int, random: Random) -> tuple[Point, ...]:
    """Returns no stones if these can't be played, or make a four."""
    middle = _middle(question.stones, player.size, random)
    x, y = (range(max(0, at - REACH), min(player.size, at + REACH + 1)) for at in middle)
    near = [(column, row) for column in x for row in y if (column, row) not in question.stones]
    points = tuple(random.sample(near, stones)) if len(near) >= stones else ()
    is_quiet = all(
        player.is_quiet(_after(question, points[:i]), point) for i, point in enumerate(points)
    )
    return points if is_quiet else ()


def _middle(stones: Stones, size: int, random: Random) -> Point:
    if stones:
        return random.choice(list(stones))
    margin = min(2, size // 2)
    return random.randrange(margin, size - margin), random.randrange(margin, size - margin)
