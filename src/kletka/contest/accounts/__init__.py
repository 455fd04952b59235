"""Entrants' nicks and passwords."""
