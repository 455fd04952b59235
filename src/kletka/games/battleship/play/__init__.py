"""Battleship in `kletka play`: a game against a bot, and the adviser."""
