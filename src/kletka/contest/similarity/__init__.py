"""Finds entries that look alike. `statements`, `fingerprints` and `shares` know of no contest."""
