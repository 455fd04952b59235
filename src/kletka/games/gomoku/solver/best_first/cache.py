# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Remembers whether a list of answers won in a position, and its zone.

An entry is a check word, then the replay's work and plies, then the zone. The check word is the key
mixed with the rest, so threads need no lock: a torn entry matches no key. A bucket has two entries,
for the costliest replay and for the latest.
"""

from typing import Any

import cython
from cython.cimports.libc.string import memcpy

from kletka.games.gomoku.solver.best_first.pool import zeroed

if not cython.compiled:
    from kletka.games.gomoku.layout import Cells
    from kletka.games.gomoku.solver.best_first.nodes import mixed
    from kletka.games.gomoku.solver.best_first.pool import address_of


class ReplayCache:
    storage: Any
    entries: Any
    buckets: int
    stores: int

    def __init__(self, size: int, zone_words: int) -> None:
        self.words = 2 + zone_words
        self.most_buckets = 1 << (size // (16 * self.words)).bit_length() - 1
        self.grow()

    def _entry(self, key: int, way: int) -> Any:
        return self.entries + (2 * (key & self.buckets - 1) + way) * self.words

    def _key_of(self, entry: list[int]) -> int:
        key = 0
        for word in range(1, self.words):
            key = mixed(key, entry[word])
        return key ^ entry[0]

    def recall(self, key: int, near: Cells, size: list[float]) -> int:
        """The plies of the win, 0 for a failure, or -1 if the replay isn't remembered."""
        copy: list[int] = cython.declare(cython.ulonglong[12])
        for way in range(2):
            memcpy(copy, self._entry(key, way), 8 * self.words)
            if self._key_of(copy) == key:
                for word in range(2, self.words):
                    near.words[word - 2] = copy[word]
                size[0] = copy[1] >> 16
                return copy[1] & 0xFFFF
        return -1

    def remember(self, key: int, plies: int, near: Cells, size: int) -> None:
        copy: list[int] = cython.declare(cython.ulonglong[12])
        copy[0], copy[1] = key, size << 16 | plies
        for word in range(2, self.words):
            copy[word] = near.words[word - 2]
        copy[0] = self._key_of(copy)
        self._store(key, copy)

    def _store(self, key: int, entry: list[int]) -> None:
        costliest, latest = self._entry(key, 0), self._entry(key, 1)
        if entry[1] >= costliest[1]:
            memcpy(latest, costliest, 8 * self.words)
            latest = costliest
        memcpy(latest, entry, 8 * self.words)
        self.stores += 1

    def grow(self) -> None:
        """Makes room for more, within the limit. No search may be running."""
        if self.stores < self.buckets or self.buckets == self.most_buckets:
            return
        old_storage, old, count = self.storage, self.entries, 2 * self.buckets
        self.buckets = min(4 * self.buckets or 1024, self.most_buckets)
        self.storage = zeroed(16 * self.words * self.buckets)
        self.entries = cython.cast(cython.pointer(cython.ulonglong), address_of(self.storage))
        self.stores = 0
        for i in range(count):
            if old[i * self.words + 1]:
                self._store(self._key_of(old + i * self.words), old + i * self.words)
        del old_storage

    def dump(self, least_size: int) -> bytes:
        """The entries of the replays that took at least this much work."""
        i: int = cython.declare(cython.size_t)
        least: int = cython.declare(cython.ulonglong, max(least_size, 1))
        length = 8 * self.words
        found = []
        for i in range(2 * self.buckets):
            if self.entries[i * self.words + 1] >> 16 >= least:
                found.append(self.storage[i * length : (i + 1) * length])
        return b"".join(found)

    def load(self, content: bytes) -> None:
        copy: list[int] = cython.declare(cython.ulonglong[12])
        length = 8 * self.words
        for start in range(0, len(content) - length + 1, length):
            entry = content[start : start + length]
            memcpy(copy, cython.cast(cython.p_char, entry), length)
            self._store(self._key_of(copy), copy)
            self.grow()
