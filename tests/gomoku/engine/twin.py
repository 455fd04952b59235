"""The network, computed from the stones alone, and from the file as kernels.h lays it out."""

import zlib
from functools import cache

import numpy as np

from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.lines import line_number, side_number
from kletka.games.gomoku.engine.network import dimensions

LINES, WIDTH, MIXED, HIDDEN = dimensions()
HEAD = {
    "hidden": (2 * WIDTH + 1, HIDDEN),
    "inner": (HIDDEN + 1, HIDDEN),
    "value": (2, HIDDEN),
    "policy": (HIDDEN + 1, WIDTH),
    "refine": (WIDTH + MIXED, HIDDEN),
    "refine_bias": (HIDDEN + 1, HIDDEN),
    "refine_policy": (HIDDEN + 1, HIDDEN),
}
PARTS = {"rows": (2, 2, 2, LINES, WIDTH), "mixing": (4, MIXED)}
PARTS |= {(name, side): shape for side in (0, 1) for name, shape in HEAD.items()}


@cache
def parameters(rule):
    content = zlib.decompress(weights.SHIPPED.read_bytes().removeprefix(weights.HEADING))
    numbers = np.frombuffer(content, "<i2").reshape(3, -1).astype(int)
    ends = np.cumsum([np.prod(shape) for shape in PARTS.values()])
    parts = np.split(numbers[["freestyle", "standard", "renju"].index(rule)], ends[:-1])
    return {name: part.reshape(PARTS[name]) for name, part in zip(PARTS, parts, strict=True)}


def product(a, b):
    return (a * b + (1 << 14)) >> 15


def layer(inputs, rows):
    return product(inputs[:, None], rows[:-1]).sum(axis=0) + rows[-1]


def cell_sum(rows, stones, size, rule, x, y):
    def seen(colour, at):
        if not (min(at) >= 0 and max(at) < size) or stones.get(at) == 1 - colour:
            return 2
        return int(at in stones)

    total = np.zeros(WIDTH, int)
    for colour in {0, 1} - {1 - stones.get((x, y), 2)}:
        exact = rule == "standard" or (rule, colour) == ("renju", 0)
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            sides = [
                side_number([seen(colour, (x + k * dx, y + k * dy)) for k in steps], exact)
                for steps in (range(1, 6), range(-1, -6, -1))
            ]
            on_stone = (x, y) in stones
            total += rows[abs(dx * dy), colour, int(on_stone), line_number(*sides, on_stone)]
    return total


def judge(stones, size, rule, colour):
    """The score, and each empty point's refined logit."""
    net, points = parameters(rule), [(x, y) for x in range(size) for y in range(size)]
    sums = np.array([cell_sum(net["rows"], stones, size, rule, *point) for point in points])
    active = sums.clip(0, 2048).reshape(size, size, WIDTH)
    padded = np.pad(active[:, :, :MIXED], [(1, 1), (1, 1), (0, 0)])
    mixed = net["mixing"][3]
    for steps in range(3):
        offsets = [(x, y) for x in range(3) for y in range(3) if abs(x - 1) + abs(y - 1) == steps]
        near = sum(padded[x : x + size, y : y + size] for x, y in offsets)
        mixed = mixed + product(near, net["mixing"][steps])
    mixed, active = mixed.clip(0, 512).reshape(-1, MIXED), active.reshape(-1, WIDTH)
    cells = np.hstack([mixed, active[:, MIXED:] >> 2])
    head = {name: net[name, colour] for name in HEAD}
    pool = np.append((cells.sum(axis=0) >> 2).clip(0, 32767), 4 * cells.max(axis=0))
    hidden = 2 * layer(pool, head["hidden"]).clip(0, 8192)
    inner = 2 * layer(hidden, head["inner"]).clip(0, 8192)
    odds = (inner @ head["value"][0] >> 12) + head["value"][1, 0]
    refine = np.vstack([head["refine"], layer(hidden, head["refine_bias"])])
    refined = np.array([layer(inputs, refine) for inputs in np.hstack([active, 4 * mixed])])
    logits = cells @ layer(hidden, head["policy"]) >> 11
    logits += refined.clip(0, 2048) @ layer(hidden, head["refine_policy"]) >> 12
    score = int(np.clip(odds * 200 / 512, -4000, 4000))
    return score, {at: logit for at, logit in zip(points, logits, strict=True) if at not in stones}
