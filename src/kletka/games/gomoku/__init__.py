"""Gomoku and Renju. `kletka.gomoku` has the public names."""
