"""Rounds a network's numbers to `Parameters` of kernels.h, whose units are repeated here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LINE_UNIT, MIX_WEIGHT_UNIT, CELL_UNIT = 1024, 8192, 256
WEIGHT_UNIT, OUTPUT_UNIT, VALUE_WEIGHT_UNIT = 16384, 512, 2048
ROW_STEPS = 64  # in 1.0; coarser than the unit, so that the file is small


class Head(NamedTuple):
    """Each layer has a row for each input and, except `refine`, a last one for its bias."""

    hidden: Floats
    inner: Floats
    value: Floats
    policy: Floats
    refine: Floats
    refine_bias: Floats
    refine_policy: Floats


def pack(rows: Floats, mixing: Floats, heads: list[Head]) -> bytes:
    """One rule's. `mixing` has the weights of the centre, sides and corners, and the bias."""
    parts = [np.rint(rows * ROW_STEPS) * (LINE_UNIT // ROW_STEPS)]
    parts += [mixing[:3] * MIX_WEIGHT_UNIT, mixing[3] * CELL_UNIT]
    for head in heads:
        bias = np.pad(head.value[-1] * OUTPUT_UNIT, (0, len(head.value) - 2))
        parts += [*_layer(head.hidden), *_layer(head.inner)]
        parts += [head.value[:-1] * VALUE_WEIGHT_UNIT, bias, *_layer(head.policy)]
        parts += [head.refine * WEIGHT_UNIT, *_layer(head.refine_bias), *_layer(head.refine_policy)]
    return b"".join(np.rint(part).clip(-32767, 32767).astype("<i2").tobytes() for part in parts)


def _layer(weights: Floats) -> tuple[Floats, Floats]:
    return weights[:-1] * WEIGHT_UNIT, weights[-1] * OUTPUT_UNIT
