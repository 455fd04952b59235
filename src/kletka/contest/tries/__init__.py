"""Runs a program for its author alone. A try is no entry, and counts in no table."""
