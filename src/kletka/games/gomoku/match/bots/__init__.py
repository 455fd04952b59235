"""Built-in players that are ordinary Python modules."""
