"""The commands that run a contest."""
