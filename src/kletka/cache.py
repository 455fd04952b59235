"""Where kletka keeps what it can make again."""

import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from kletka.errors import MachineError
from kletka.translation import gettext as _

SIZE_LIMIT = 1 << 30
KEPT_DAYS = 30
_PRUNING_SECONDS = 600


def cache_folder(name: str) -> Path:
    """A folder that only this user can enter; in the temporary folder if there is no home."""
    user = 0 if sys.platform == "win32" else os.getuid()  # Windows gives 0 as any file's owner
    spare = Path(tempfile.gettempdir(), f"kletka-{user}")
    for root in (platformdirs.user_cache_path("kletka", appauthor=False), spare):
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if root.lstat().st_uid == user:
                (root / name).mkdir(exist_ok=True)
                return root.resolve() / name
        except OSError:
            continue
    raise MachineError(_("no folder to build bots in; set XDG_CACHE_HOME to one that you own"))


def use(item: Path) -> bool:
    """Whether the cache has it. If so, it is now the last to be pruned."""
    try:
        os.utime(item)
    except FileNotFoundError:
        return False
    return True


def prune(folder: Path, days: float = KEPT_DAYS, size: int = SIZE_LIMIT) -> None:
    """Deletes what has gone unused for long, and then the least recently used, down to `size`."""
    now, mark = time.time(), folder.with_suffix(".pruned")
    with suppress(FileNotFoundError):
        if mark.stat().st_mtime > now - _PRUNING_SECONDS:
            return
    mark.touch()
    items = []
    for item in folder.iterdir():
        with suppress(OSError):  # another process is pruning too
            items.append((item.stat().st_mtime, _size(item), item))
    for used, own_size, item in sorted(items, reverse=True):
        size -= own_size
        if used < now - (_PRUNING_SECONDS if size < 0 else days * 86400):
            with suppress(OSError):
                shutil.rmtree(item) if item.is_dir() else item.unlink()


def _size(item: Path) -> int:
    return sum(path.lstat().st_size for path in (item, *item.rglob("*")))
