"""A best-first search as bytes, for the file that it resumes from and for a cluster's results.

After a title line, all is compressed: a line of JSON that says what is being searched, then the
pools of the tree and the entries of the cache as they lie in memory. So a change to nodes.pxd, or
to the board's keys or cells, needs a new version.
"""

import json
import os
import time
import zlib
from itertools import accumulate, pairwise
from pathlib import Path

from kletka.errors import InputError, MachineError
from kletka.games.gomoku.solver.best_first.search import BestFirst
from kletka.games.gomoku.solver.best_first.tree import Tree

TITLE = b"kletka gomoku search 1\n"
SAVED_SHARE = 20_000  # a node is saved if it had one part in so many of the work,
ALWAYS_SAVED = 50_000  # or this much, which takes about 0.05 s to do again
LEAST_PAUSE = 1.0  # seconds between saves
SAVING_SHARE = 0.04  # of the time


def _subject(search: BestFirst) -> list[object]:
    return [search.position.pos(), str(search.position.rule), search.position.size]


def dump(search: BestFirst, least_work: float) -> bytes | None:
    """None if even the costliest nodes don't fit in the memory that is left."""
    if not (tree := search.costliest_part(least_work)):
        return None
    parts = [*tree.pool.dump(), *tree.strategies.pool.dump(), search.cache.dump(int(least_work))]
    heading = json.dumps([_subject(search), search.work, list(map(len, parts))])
    packer = zlib.compressobj(1)
    packed = map(packer.compress, [f"{heading}\n".encode(), *parts])
    return b"".join([TITLE, *packed, packer.flush()])


def merge(search: BestFirst, content: bytes, *, of_same_position: bool) -> bool:
    """Adds what `dump` gave to the search. Returns whether all of it fitted."""
    if not content.startswith(TITLE):
        raise InputError("not a search that this release can resume")
    try:
        unpacked = zlib.decompress(memoryview(content)[len(TITLE) :])
    except zlib.error as error:
        raise InputError("the file is damaged") from error
    start = unpacked.index(b"\n") + 1
    subject, work, lengths = json.loads(unpacked[:start])
    if of_same_position and subject != _subject(search):
        moves, rule, size = subject
        raise InputError(
            f"it holds the search of {moves or 'the empty board'} ({rule}, {size}×{size})"
        )
    parts = [unpacked[a:b] for a, b in pairwise(accumulate(lengths, initial=start))]
    del unpacked
    tree = Tree(4096, 4096)
    tree.pool.load(*parts[:2])
    tree.strategies.pool.load(*parts[2:4])
    search.cache.load(parts[4])
    search.other_work += work
    return search.tree.adopt(tree, 0)


class SearchFile:
    """Resumes a search from a file if there is one, and keeps the file up to date."""

    def __init__(self, search: BestFirst, path: Path) -> None:
        self._search, self._path, self._due = search, path, 0.0
        try:
            if path.exists() and not merge(search, path.read_bytes(), of_same_position=True):
                raise InputError("the search needs more memory; raise --memory")
            self._write()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    def save_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        try:
            self._write()
        except OSError as error:
            raise MachineError(f"{self._path}: {error.strerror}") from error

    def _write(self) -> None:
        """A kill leaves the old file or the new one, whole."""
        start = time.monotonic()
        if content := dump(self._search, min(self._search.work / SAVED_SHARE, ALWAYS_SAVED)):
            draft = self._path.with_name(f"{self._path.name}.draft")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        self._due = time.monotonic() + max(LEAST_PAUSE, (time.monotonic() - start) / SAVING_SHARE)
