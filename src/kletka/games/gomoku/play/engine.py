"""Asks the Gomoku engine for one move."""

import time

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import Player, Question
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell
from kletka.translation import gettext


def engine_move(position: Position, seconds: float, level: int = STRONGEST) -> Cell:
    if position.is_over():
        raise InputError(
            gettext("the game is already over: {ending}").format(ending=position.ending())
        )
    stones = {(move.x, move.y): ply % 2 for ply, move in enumerate(position.moves) if move}
    player = Player(position.size, position.rule.value, weights.shipped(), LEVELS[level])
    limits = Limits(timeout_turn=round(1000 * seconds))
    return Cell(*player.choose(Question(stones, position.turn, limits, time.monotonic())).point)
