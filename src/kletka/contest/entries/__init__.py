"""What an entrant sends, and whether it is taken."""
