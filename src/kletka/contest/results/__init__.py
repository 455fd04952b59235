"""Standings, tournaments and the close."""
