"""Rebuilds the champion's tables by self-play, and finds the best response to them."""
