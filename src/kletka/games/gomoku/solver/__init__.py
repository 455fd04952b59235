"""The search for forced wins."""
