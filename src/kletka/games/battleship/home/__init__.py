"""Battleship's home testers: its part of the one for Python, and the one for C++."""
