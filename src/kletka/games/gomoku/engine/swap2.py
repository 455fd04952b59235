"""The engine's decisions in the Swap2 opening."""

import math
from dataclasses import replace
from random import Random

from kletka.errors import InputError
from kletka.games.gomoku.engine.balance import balance
from kletka.games.gomoku.engine.player import Player, Point, Question

# Three stones within this score of even are likely to be prepared, so it adds two of its own.
EVEN = 15


def decide(player: Player, question: Question, random: Random) -> tuple[Point, ...]:
    """The stones to add: three or two for the opponent to judge, white's move, or none to swap."""
    stones = len(question.stones)
    if stones not in (0, 3, 5):
        raise InputError(f"Swap2 takes 0, 3 or 5 stones, not {stones}")
    if not stones:
        return balance(player, question, 3, random).points
    if stones == 3:
        enough, _ = question.limits.seconds(player.size**2)
        limits = replace(question.limits, max_node=(question.limits.max_node + 1) // 2)
        # Asked earlier by half of its time, the search leaves the other half for what follows.
        early = question.asked - (enough / 2 if math.isfinite(enough) else 0)
        question = replace(question, limits=limits)
        if abs(player.choose(replace(question, asked=early)).score) < EVEN:
            return balance(player, question, 2, random).points
    choice = player.choose(question)
    return (choice.point,) if choice.score >= 0 else ()
