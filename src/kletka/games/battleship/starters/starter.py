"""A first Battleship module in Python: shoots at random, and next to a ship that it has wounded.

Try it with `kletka check`.
"""

import random

Cell = tuple[int, int]

FLEET = """
#.#.#.#.#.
#.#.#.#.#.
#.#.#.....
#.......#.
....#...#.
..........
.#.....#..
..........
....#.....
..........
"""

unknown = [(r, c) for r in range(10) for c in range(10)]
fired: list[Cell] = []


def init() -> list[str]:
    """Called once: return ten rows of ten characters."""
    random.shuffle(unknown)
    return FLEET.split()


def makemove(result: str, moves: list[tuple[int, int, str]]) -> Cell:
    """Called for each shot: return (row, column).

    `result` answers your previous shot: 'p' miss, 'w' wounded, 'k' killed, or ' ' at first.
    `moves` lists the opponent's shots since then, each as (r, c, result).
    """
    if result == "w":
        r, c = fired[-1]
        unknown.sort(key=lambda cell: abs(cell[0] - r) + abs(cell[1] - c) == 1)
    fired.append(unknown.pop())
    return fired[-1]
