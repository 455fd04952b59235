"""`builtin:random`, as stored in released tournaments, imports this name from here."""

from kletka.games.gomoku.position import Position

__all__ = ["Position"]
