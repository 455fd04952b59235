"""The network, computed from the stones alone and in floats."""

from functools import cache

import numpy as np

from kletka.games.gomoku.engine.network import dimensions

LINES, WIDTH, HIDDEN = dimensions()
ROWS = LINES * 2 * WIDTH


def unpack(weights):
    """All weights, as one array of floats."""
    return np.concatenate(
        [np.frombuffer(weights[: 2 * ROWS], "<i2"), np.frombuffer(weights[2 * ROWS :], "<f4")]
    ).astype(float)


def line(stones, size, colour, x, y, dx, dy):
    sides = []
    for sign in (-1, 1):
        side = "1"
        for distance in range(1, 5):
            point = x + sign * distance * dx, y + sign * distance * dy
            if not (min(point) >= 0 and max(point) < size) or stones.get(point) == 1 - colour:
                break
            side += "1" if point in stones else "0"
        sides.append(side)
    seen = sides[0][1:] + sides[1][1:]
    low, high = sorted(int(side, 2) for side in sides)
    return high * (high - 1) // 2 + low - 1 if "1" in seen and len(seen) >= 4 else 0


@cache
def sights(stones, size, colour):
    """For each empty point, its eight lines and whose each is. `stones` are a dict's items."""
    stones = dict(stones)
    return {
        (x, y): [
            (line(stones, size, colour ^ waits, x, y, dx, dy), waits)
            for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
            for waits in (0, 1)
        ]
        for x in range(size)
        for y in range(size)
        if (x, y) not in stones
    }


def judge(values, stones, size, colour):
    """The log-odds that `colour` wins freestyle, and each empty point's logit."""
    ends = np.cumsum([ROWS, WIDTH * HIDDEN, HIDDEN, HIDDEN, HIDDEN * WIDTH])
    rows, mix, mix_bias, value, policy, policy_bias = np.split(values, ends)
    rows = rows.reshape(LINES, 2, WIDTH)
    seen = sights(tuple(stones.items()), size, colour)
    lines, waits = np.array(list(seen.values())).T
    cells = rows[lines, waits].sum(axis=0).clip(0, 127)
    hidden = np.maximum(cells.sum(axis=0) / 512 @ mix.reshape(WIDTH, HIDDEN) + mix_bias, 0)
    wishes = hidden @ policy.reshape(HIDDEN, WIDTH) + policy_bias
    return hidden @ value, dict(zip(seen, cells @ wishes / 127, strict=True))
