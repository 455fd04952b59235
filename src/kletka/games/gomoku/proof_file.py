"""Reads and writes a proof's file, which may be compressed by xz."""

import lzma
from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.proof import SIZE_LIMIT, Proof
from kletka.text import decode, read_bytes, source_name

XZ_MAGIC = b"\xfd7zXZ\0"


def read_proof(path: str | None) -> Proof:
    """`None` and `-` mean standard input."""
    content = read_bytes(path, SIZE_LIMIT)
    try:
        return Proof.parse(decode(_unpacked(content) if content.startswith(XZ_MAGIC) else content))
    except InputError as error:
        raise InputError(f"{source_name(path)}: {error}") from error


def _unpacked(content: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(memlimit=2**28)
    try:
        text = unpacker.decompress(content, SIZE_LIMIT + 1)
    except lzma.LZMAError as error:
        raise InputError(f"the xz file can't be unpacked: {error}") from error
    if len(text) > SIZE_LIMIT:
        raise InputError(f"it unpacks to more than the limit of {SIZE_LIMIT:,} bytes")
    if not unpacker.eof:
        raise InputError("the xz file is cut short")
    return text


def write_proof(proof: Proof, path: Path) -> None:
    content = str(proof).encode()
    path.write_bytes(lzma.compress(content, preset=8) if path.suffix == ".xz" else content)
