"""Folders that are made once and kept in the cache."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from kletka.sandbox.cache import cache_folder


def fingerprint(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:32]


def kept_folder(identity: Iterable[bytes], fill: Callable[[Path], None]) -> Path:
    """It appears whole or not at all, and of two that fill it at once the first wins."""
    kept = cache_folder("problems") / fingerprint(identity)
    if not kept.is_dir():
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            (made := Path(scratch, "made")).mkdir()
            fill(made)
            try:
                made.rename(kept)
            except OSError:
                if not kept.is_dir():
                    raise
    return kept
