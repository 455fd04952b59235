"""Tournaments from Python or a notebook. The way in is `kletka.tournament`."""
