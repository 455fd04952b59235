"""Numbers the lines that the network tells apart.

A *line* is what one colour sees from a cell in one direction: its own stones among the four cells
each way, up to the first obstacle. Where a five must be exact it also sees a stone on the fifth
cell. A line and its mirror image have one number. Line 0 stands for those that can't matter.
"""

from collections.abc import Sequence

EMPTY, OWN, BLOCKED = range(3)
SIDES = 47


def side_number(cells: Sequence[int], exact: bool) -> int:
    """Of five cells, nearest first. From 0 to 30 by the first four, and up to 46 by the fifth."""
    bits = 1
    for cell in cells[:4]:
        if cell == BLOCKED:
            return bits - 1
        bits = 2 * bits + cell
    return bits - 1 + (16 if exact and cells[4] == OWN else 0)


def near_side(side: int) -> int:
    """Without the stone on its fifth cell."""
    return side - 16 if side > 30 else side


def line_number(left: int, right: int, on_stone: bool) -> int:
    """0 if there is no room for a five, or if neither the cell nor the sides have a stone."""
    near = [near_side(side) + 1 for side in (left, right)]
    room = sum(bits.bit_length() - 1 for bits in near)
    stones = on_stone + sum(bits.bit_count() - 1 for bits in near)
    high, low = max(left, right), min(left, right)
    return high * (high + 1) // 2 + low if room >= 4 and stones else 0
