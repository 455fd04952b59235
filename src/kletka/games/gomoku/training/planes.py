"""Positions as tensors. Each cell of a 15×15 frame is five bytes, which state.py writes.

The first four are the directions: the mover's shape there in the low half, the other side's in the
high half. The fifth has, from the lowest bit: two of the stone (black, white, none, off the board),
one for a candidate move, one for a foul, one of the side to move, and two of the rule.
"""

import torch
from torch import Tensor

SIDE = 15
AREA = SIDE * SIDE
OPINION = AREA + 3  # a number for each move, then the mover's chances to win, draw and lose
FLAGS = 4
BLACK, WHITE, EMPTY, WALL = range(4)


def stones(flags: Tensor) -> Tensor:
    return flags & 3


def is_candidate(flags: Tensor) -> Tensor:
    return flags & 4 != 0


def is_foul(flags: Tensor) -> Tensor:
    return flags & 8 != 0


def turn(flags: Tensor) -> Tensor:
    return flags >> 4 & 1


def rule(flags: Tensor) -> Tensor:
    return flags >> 5


def turned(planes: Tensor, opinions: Tensor, symmetry: int) -> tuple[Tensor, Tensor]:
    """The samples under one of the board's eight symmetries."""
    planes = planes.unflatten(1, (SIDE, SIDE))
    moves = opinions[:, :AREA].unflatten(1, (SIDE, SIDE))
    across, down, falling, rising, flags = range(5)
    for axis in (1, 2):
        if symmetry & axis:
            planes, moves = planes.flip(axis), moves.flip(axis)
            falling, rising = rising, falling
    if symmetry & 4:
        planes, moves = planes.transpose(1, 2), moves.transpose(1, 2)
        across, down = down, across
    planes = torch.stack([planes[..., byte] for byte in (across, down, falling, rising, flags)], 3)
    return planes.flatten(1, 2), torch.cat([moves.flatten(1), opinions[:, AREA:]], 1)


def move_logits(logits: Tensor, flags: Tensor) -> Tensor:
    """Log-probabilities among the candidates."""
    return logits.masked_fill(~is_candidate(flags), -1e4).log_softmax(1)
