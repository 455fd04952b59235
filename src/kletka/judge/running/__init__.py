"""Runs a solution, and the package's own programs, on one test."""
