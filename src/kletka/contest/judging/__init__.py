"""Gives each entry its verdict."""
