"""A first Gomoku module: plays where the longest lines meet, its own or its opponent's.

Try it with `kletka check`.
"""

import random

from kletka.gomoku import Cell, Colour, Position


def makemove(position: Position, seconds: float) -> Cell:
    """Called for each move, with the most seconds that it may take. "h8" or (7, 7) will do too."""
    stones = {cell: position.stone_at(cell) for cell in position.moves}

    def worth(cell: Cell) -> float:
        total = random.random()
        for colour in Colour:
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
                length = 0
                for way in (1, -1):
                    step = 1
                    while (
                        stones.get((cell.x + way * step * dx, cell.y + way * step * dy)) == colour
                    ):
                        length, step = length + 1, step + 1
                total += 10 ** min(length, 4) * (3 if colour == position.turn else 1)
        return total

    return max(position.legal_moves(), key=worth)
