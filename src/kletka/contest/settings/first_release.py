"""What the first release did for particular games, which its contests still rely on."""

_ALL = ("cl", "bcc", "g++", "python")
# The default of `compilers` in format 1, for a package and for the games that it had.
COMPILERS = {None: _ALL, "gomoku": _ALL, "battleship": ("cl",)}

# Built-in bots that a problem's page gave as files, whose addresses still work.
GIVEN_BUILTINS = {"battleship": {"sample.cpp": "sample"}}
