"""Gomoku in `kletka play`: a game against the engine, and the analysis board."""
