"""The commands that play a tournament and show it."""
