"""ACM judging of one solution on one problem package."""
