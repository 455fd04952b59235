"""Asks the Gomoku engine for one move, or for its part in the Swap2 opening."""

import time
from random import Random

from kletka.errors import InputError
from kletka.games.gomoku.engine import swap2, weights
from kletka.games.gomoku.engine.levels import LEVELS
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import Player, Question
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell
from kletka.translation import gettext


def engine_move(position: Position, seconds: float, level: int) -> Move:
    """Black passes when Renju forbids it every empty cell."""
    player, question = _ask(position, seconds, level)
    return Cell(*player.choose(question).point) if position.legal_moves() else None


def swap2_stones(position: Position, seconds: float, level: int) -> list[Cell]:
    """Three or two for the opponent to judge, white's move, or none to take black."""
    return [Cell(*point) for point in swap2.decide(*_ask(position, seconds, level), Random())]


def _ask(position: Position, seconds: float, level: int) -> tuple[Player, Question]:
    if position.is_over():
        raise InputError(
            gettext("the game is already over: {ending}").format(ending=position.ending())
        )
    stones = {(move.x, move.y): ply % 2 for ply, move in enumerate(position.moves) if move}
    player = Player(position.size, position.rule.value, weights.shipped(), LEVELS[level])
    limits = Limits(timeout_turn=round(1000 * seconds))
    return player, Question(stones, position.turn, limits, time.monotonic())
