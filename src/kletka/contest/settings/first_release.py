"""What the first release did for particular games, which its contests still rely on."""

# The default of `compilers`, where it isn't all of them.
COMPILERS = {"battleship": ("cl",)}

# Built-in bots that a problem's page gave as files, whose addresses still work.
GIVEN_BUILTINS = {"battleship": {"sample.cpp": "sample"}}
