"""Turns a network of the first release into one of today's, which can compute all that it did.

It had 32 numbers a cell for each side to move, clipped at 127, no convolution, and one hidden layer
over their totals. It knew one rule, and no stone on a line's fifth cell.
"""

from itertools import combinations_with_replacement

import numpy as np

from kletka.games.gomoku.engine.lines import SIDES, line_number, near_side
from kletka.games.gomoku.engine.network import dimensions
from kletka.games.gomoku.engine.packing import Floats, Head, pack

OLD_LINES, OLD_WIDTH = 496, 32
ROW_BYTES = 2 * OLD_LINES * 2 * OLD_WIDTH
BYTES = ROW_BYTES + 4 * OLD_WIDTH * (2 * OLD_WIDTH + 3)


def convert(content: bytes) -> bytes:
    lines, width, mixed, hidden = dimensions()
    old = np.frombuffer(content[:ROW_BYTES], "<i2").reshape(OLD_LINES, 2, OLD_WIDTH) / 63.5
    rows = np.zeros((2, 2, 2, lines, width), np.float32)
    for left, right in combinations_with_replacement(range(SIDES), 2):
        for_mover, for_waiter = old[line_number(near_side(left), near_side(right), False)]
        by_colour = [np.append(for_mover, for_waiter), np.append(for_waiter, for_mover)]
        rows[:, :, 0, line_number(left, right, False), : 2 * OLD_WIDTH] = by_colour
    mixing = np.zeros((4, mixed), np.float32)
    mixing[0] = 1
    head = np.frombuffer(content[ROW_BYTES:], "<f4").reshape(-1, OLD_WIDTH)
    return 3 * pack(rows, mixing, [_head(head, side, width, mixed, hidden) for side in (0, 1)])


def _head(old: Floats, side: int, width: int, mixed: int, hidden: int) -> Head:
    mix, mix_bias, value, policy = np.split(old, [OLD_WIDTH, OLD_WIDTH + 1, OLD_WIDTH + 2])
    own = slice(side * OLD_WIDTH, (side + 1) * OLD_WIDTH)
    shapes = [(2 * width + 1, hidden), (hidden + 1, hidden), (hidden + 1, 1), (hidden + 1, width)]
    shapes += [(width + mixed, hidden), (hidden + 1, hidden), (hidden + 1, hidden)]
    head = Head(*(np.zeros(shape, np.float32) for shape in shapes))
    # The hidden layer is halved, and its uses doubled, so that the weights fit in 16 bits.
    head.hidden[own, :OLD_WIDTH] = mix * (16 * 63.5 / 512) / 2
    head.hidden[-1, :OLD_WIDTH] = mix_bias / 2
    head.inner[:hidden] = np.eye(hidden)
    head.value[:OLD_WIDTH] = 2 * value.T
    head.policy[:OLD_WIDTH, own], head.policy[-1, own] = policy[:-1], policy[-1] / 2
    return head
