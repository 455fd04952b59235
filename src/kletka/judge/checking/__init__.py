"""Checks a package against its own validators and submissions."""
