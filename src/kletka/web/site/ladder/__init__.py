"""The ladders, one's own games on them, and which entry plays."""
