"""The file of a network's weights: a line that names the format, then `Weights` of kernels.h."""

import zlib
from functools import cache
from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.engine.network import WEIGHTS_BYTES

SHIPPED = Path(__file__).with_name("weights.bin")
HEADING = b"kletka gomoku network 1\n"


def read(path: Path = SHIPPED) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if not content.startswith(HEADING):
        raise InputError(f"{path} is not a file of weights that this release can read")
    try:
        weights = zlib.decompress(content.removeprefix(HEADING))
    except zlib.error as error:
        raise InputError(f"{path} is damaged") from error
    if len(weights) != WEIGHTS_BYTES:
        raise InputError(f"{path} is for a network of another size")
    return weights


@cache
def shipped() -> bytes:
    return read()


def write(path: Path, weights: bytes) -> None:
    """An engine that starts meanwhile gets the old file or the new one, whole."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(HEADING + zlib.compress(weights))
    draft.replace(path)
