"""Reads a problem in the Kattis/ICPC package format. Nothing here runs a program."""
