"""Folders that are made once and kept in the cache."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from kletka.cache import cache_folder, prune, use


def cached_folder(identity: object, fill: Callable[[Path], None]) -> Path:
    """One for each `repr` of `identity`. It appears whole, and of two at once the first wins."""
    cached = cache_folder("problems") / hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]
    if not use(cached):
        prune(cached.parent, size=16 << 30)
        with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
            (made := Path(scratch, "made")).mkdir()
            fill(made)
            try:
                made.rename(cached)
            except OSError:
                if not cached.is_dir():
                    raise
    return cached
