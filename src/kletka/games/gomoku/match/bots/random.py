"""Plays any legal move."""

import random

from kletka.gomoku.position import Position
from kletka.gomoku.rules import Cell


def makemove(position: Position, seconds: float) -> Cell:
    return random.choice(position.legal_moves() or [Cell(0, 0)])
