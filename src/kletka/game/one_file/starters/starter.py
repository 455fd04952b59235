"""A first bot. It plays any legal move; make it choose better."""

import random


def makemove(view: str, moves: list[str]) -> str:
    """`view` is all that you may know of the game. Return one of `moves`.

    What you print is kept with the game.
    """
    return random.choice(moves)
