"""Trains the champion's tables, and the counter-bot that measures them. No game needs this."""
