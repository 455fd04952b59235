"""Folders that are made once and kept in the cache."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from kletka.cache import cache_folder, prune, use
from kletka.errors import MachineError


def cached_folder(identity: object, fill: Callable[[Path], None]) -> Path:
    """One for each `repr` of `identity`. It appears whole, and of two at once the first wins.

    It is filled where it stays, since a build script may write that path into what it makes.
    """
    item = cache_folder("problems") / hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]
    mark = item / "finished"  # a folder with one file, named as the finished folder is
    if not (use(item) and _marked(mark)):
        prune(item.parent, size=16 << 30)
        item.mkdir(exist_ok=True)
        made = Path(tempfile.mkdtemp(dir=item))
        try:
            fill(made)
            _put_mark(mark, made)
        finally:
            if _marked(mark) != made:
                shutil.rmtree(made, ignore_errors=True)
    if (finished := _marked(mark)) is None:
        raise MachineError(f"{item} was deleted while it was being filled")
    return finished


def _marked(mark: Path) -> Path | None:
    """Not a symbolic link, which on Windows only an administrator may make."""
    folders = (mark.with_name(name.name) for name in mark.glob("*"))
    return next(filter(Path.exists, folders), None)


def _put_mark(mark: Path, made: Path) -> None:
    if mark.exists() and not _marked(mark):  # someone has deleted its folder
        shutil.rmtree(mark, ignore_errors=True)
    (draft := made.with_suffix(".mark")).mkdir()
    (draft / made.name).touch()
    try:
        draft.rename(mark)
    except OSError:  # another has won
        shutil.rmtree(draft)
