# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The transposition table, which all threads share.

An entry is one word, so it needs no lock. From the top: 24 bits of the key, 16 of the score, 10 of
the move, 7 of the depth, 2 of the bound and 5 of the age. A position that has no bound was not
searched, and its score is the network's.
"""

import cython
from cython.cimports.kletka.games.gomoku.engine.records import EXACT, WAYS, Finding
from cython.cimports.libc.stdlib import calloc, free


class Table:
    age: int
    entries: list[int]

    def __init__(self, size: int) -> None:
        self.age = 0
        self.resize(size)

    def __dealloc__(self) -> None:
        free(self.entries)

    def resize(self, size: int) -> None:
        """Forgets everything. `size` is in bytes, and a power of two."""
        free(self.entries)
        self.size = size
        # The system may enforce a limit that the manager didn't announce.
        while size >= 8 * WAYS:
            self.mask = size // (8 * WAYS) - 1
            self.entries = cython.cast(cython.pointer(cython.ulonglong), calloc(size, 1))
            if self.entries:
                return
            size //= 4
        raise MemoryError

    def grow_older(self) -> None:
        self.age = self.age + 1 & 31

    def recall(self, key: int) -> Finding:
        bucket = self.entries + WAYS * (key & self.mask)
        found = cython.declare(Finding)
        found.is_stored = found.move = found.score = found.depth = found.bound = 0
        for way in range(WAYS):
            entry = bucket[way]
            if entry >> 40 == key >> 40:
                found.is_stored = True
                found.score = cython.cast(cython.short, entry >> 24)
                found.move = entry >> 14 & 1023
                found.depth = entry >> 7 & 127
                found.bound = entry >> 5 & 3
                break
        return found

    def remember(self, key: int, move: int, score: int, depth: int, bound: int) -> None:
        bucket = self.entries + WAYS * (key & self.mask)
        victim, least = 0, 1000
        for way in range(WAYS):
            entry = bucket[way]
            worth = cython.cast(cython.int, (entry >> 7 & 127) - 4 * (self.age - entry & 31))
            if entry >> 40 == key >> 40:
                if bound != EXACT and worth > depth + 3:
                    return
                move = move or entry >> 14 & 1023
                victim = way
                break
            if worth < least:
                victim, least = way, worth
        entry = key >> 40 << 16 | score & 0xFFFF
        bucket[victim] = entry << 24 | move << 14 | min(depth, 127) << 7 | bound << 5 | self.age
