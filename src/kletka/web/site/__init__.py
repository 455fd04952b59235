"""The contest's site."""
