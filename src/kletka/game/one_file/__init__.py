"""Plays and shows any game that is one file with a subclass of `Game`."""
