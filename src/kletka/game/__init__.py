"""What a game is. A teacher's game is one file with a subclass of `Game`."""

from kletka.game.grid import Grid
from kletka.game.result import Result
from kletka.game.rules import Game

__all__ = ["Game", "Grid", "Result"]
