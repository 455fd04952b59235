"""What a worker must have before it is given tasks."""

import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path

# Everything counts unless it is listed, so a new package or kind of file needs no change here.
_IGNORED_NAMES = {"__pycache__", "cli", "report", "training", "training.py", "web"}
_IGNORED_SUFFIXES = {".md", ".mo", ".po", ".so"}


class Setup:
    """Sent to each worker once. This one suits tasks that need only kletka itself."""

    cores = 1  # that one task needs
    shared: Sequence[object] = ()  # tasks refer to these by number, and don't carry them

    def check(self) -> str:
        """Runs on a worker, and raises if it is unfit. Returns what all workers must have alike."""
        return ""


def code_version(root: Path = Path(__file__).parents[2]) -> str:
    """Differs between any two installations whose games or verdicts could differ."""
    digest = hashlib.sha256()
    for file in sorted(path.relative_to(root) for path in root.rglob("[!.]*[!~]")):
        ignored = file.suffix in _IGNORED_SUFFIXES or _IGNORED_NAMES.intersection(file.parts)
        if not ignored and (root / file).is_file():
            digest.update(bytes(file) + hashlib.sha256((root / file).read_bytes()).digest())
    return f"kletka {digest.hexdigest()[:8]} on Python {sys.version_info[0]}.{sys.version_info[1]}"
