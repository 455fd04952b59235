"""Exact odds: the fleets that agree with what is known of a field, counted and drawn."""

from kletka.games.battleship.odds.board import Board
from kletka.games.battleship.odds.counts import Odds
from kletka.games.battleship.odds.impossible import ImpossibleBoardError

__all__ = ["Board", "ImpossibleBoardError", "Odds"]
