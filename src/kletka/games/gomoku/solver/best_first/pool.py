# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Records of any length, each found by the key in its first word. Threads share it without locks.

A record is named by its offset in words, and 0 names none. Two threads that enter records at once
may lose one from the index, which costs only the work of making it again.
"""

import mmap
import sys
from typing import Any

import cython

if not cython.compiled:
    from kletka.games.gomoku.layout import claim, publish

FIRST_SLOTS = 4096


def zeroed(size: int) -> mmap.mmap:
    """Bytes that take no memory until they are used."""
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    return mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)


def address_of(storage: Any) -> Any:
    view = storage
    return cython.address(view[0])


class Pool:
    words: Any
    index: Any
    storage: Any
    index_storage: Any
    used: int
    records: int
    slots: int
    is_full: bool  # of records, or in its index until `grow` is called

    def __init__(self, size: int) -> None:
        """The records take up to `size` bytes, and the index up to 16 more for each."""
        self.capacity = min(size // 8, 0xFFFF0000)
        self.storage = zeroed(8 * self.capacity)
        self.words = cython.cast(cython.pointer(cython.ulonglong), address_of(self.storage))
        self.used = 1
        self.grow()

    def find(self, key: int) -> int:
        at: int = self.index[self._slot(key)]
        return at if self.words[at] == key else 0

    def allocate(self, length: int) -> int:
        """Room for a record, or 0 if the pool is full."""
        if self.used + length <= self.capacity and 4 * self.records < 3 * self.slots:
            at = claim(cython.address(self.used), length)
            if at + length <= self.capacity:
                return at
        self.is_full = True
        return 0

    def enter(self, at: int) -> None:
        """Lets `find` see a finished record, in place of any other with its key."""
        publish()
        slot = self._slot(self.words[at])
        if not self.index[slot]:
            claim(cython.address(self.records), 1)
        self.index[slot] = at

    def _slot(self, key: int) -> int:
        slot = key & self.slots - 1
        while self.index[slot] and self.words[self.index[slot]] != key:
            slot = slot + 1 & self.slots - 1
        return slot

    def grow(self) -> None:
        """Doubles the index if it is half full. No search may be running."""
        if 2 * self.records < self.slots:
            return
        old_storage, old, old_slots = self.index_storage, self.index, self.slots
        self.slots = 2 * self.slots or FIRST_SLOTS
        self.index_storage = zeroed(4 * self.slots)
        self.index = cython.cast(cython.pointer(cython.uint), address_of(self.index_storage))
        for slot in range(old_slots):
            if old[slot]:
                self.index[self._slot(self.words[old[slot]])] = old[slot]
        self.is_full = False
        del old_storage

    def dump(self) -> list[bytes]:
        return [self.storage[: 8 * self.used], self.index_storage[:]]

    def load(self, words: bytes, index: bytes) -> None:
        """Takes what `dump` gave, only to be read."""
        self.storage, self.index_storage = bytearray(words), bytearray(index)
        self.words = cython.cast(cython.pointer(cython.ulonglong), address_of(self.storage))
        self.index = cython.cast(cython.pointer(cython.uint), address_of(self.index_storage))
        self.used = self.capacity = len(words) // 8
        self.slots = len(index) // 4
