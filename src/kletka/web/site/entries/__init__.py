"""Sending an entry, and one's own entries."""
