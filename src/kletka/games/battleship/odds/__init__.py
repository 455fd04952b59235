"""Exact odds. `kletka.battleship.odds` has the public names."""
