"""`builtin:random`, as stored in released tournaments, imports this name from here."""

from kletka.games.gomoku.rules import Cell

__all__ = ["Cell"]
