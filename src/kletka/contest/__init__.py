"""A contest: its entrants, entries, letters, deadline and results. It is a Django app."""
