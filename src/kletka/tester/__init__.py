"""The one tester of bots, for the command line and the contest."""
