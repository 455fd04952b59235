"""Folders that are made once and kept in the cache."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kletka.cache import cache_folder, prune, use


def cached_folder(identity: object, fill: Callable[[Path], None]) -> Path:
    """One for each `repr` of `identity`. It appears whole, and of two at once the first wins.

    It is filled where it stays, since a build script may write that path into what it makes.
    """
    item = cache_folder("problems") / hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]
    link = item / "ready"
    if not (use(item) and link.exists()):
        prune(item.parent, size=16 << 30)
        item.mkdir(exist_ok=True)
        made = Path(tempfile.mkdtemp(dir=item))
        try:
            fill(made)
            if link.is_symlink() and not link.exists():  # someone has deleted its folder
                link.unlink(missing_ok=True)
            with suppress(FileExistsError):
                link.symlink_to(made.name)
        finally:
            if link.resolve() != made:
                shutil.rmtree(made, ignore_errors=True)
    return link.resolve()
