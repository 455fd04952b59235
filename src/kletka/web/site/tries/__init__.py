"""Trying a program on its problem's page."""
