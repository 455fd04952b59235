"""Released names. The code is in `kletka.games.gomoku.solver`."""
