"""The file of a network's weights: a line that names the format, then its numbers."""

import zlib
from functools import cache
from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.engine.network import WEIGHTS_BYTES, Weights

SHIPPED = Path(__file__).with_name("weights.bin")
HEADING = b"kletka gomoku network 2\n"
FIRST_HEADING = b"kletka gomoku network 1\n"


def read(path: Path = SHIPPED) -> Weights:
    try:
        with path.open("rb") as file:
            heading, packed = file.read(len(HEADING)), file.read(2 * WEIGHTS_BYTES)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if heading not in (HEADING, FIRST_HEADING):
        raise InputError(f"{path} is not a file of weights that this release can read")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(packed, WEIGHTS_BYTES + 1)
    except zlib.error as error:
        raise InputError(f"{path} is damaged") from error
    if not unpacker.eof and len(content) <= WEIGHTS_BYTES:
        raise InputError(f"{path} is damaged")
    if heading == FIRST_HEADING:
        from kletka.games.gomoku.engine import first_format  # which needs NumPy

        content = first_format.convert(content) if len(content) == first_format.BYTES else b""
    if len(content) != WEIGHTS_BYTES:
        raise InputError(f"{path} is for a network of another size")
    return Weights(content)


@cache
def shipped() -> Weights:
    return read()


def write(path: Path, weights: bytes) -> None:
    """An engine that starts meanwhile gets the old file or the new one, whole."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(HEADING + zlib.compress(weights))
    draft.replace(path)
