"""Warm processes that fork a confined child on request."""
