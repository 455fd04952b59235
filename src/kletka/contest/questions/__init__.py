"""Entrants' questions, and the organiser's answers and announcements."""
