"""While the contest runs, the bots that play now meet one another, and are rated."""
