# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""What the threads of one search share: a table of positions, and the proofs found so far.

A win is a number. Below FIRST_STEP it is the plies of a win that `Fours` finds again on demand;
from there on it is the offset of a `Step` in the pool. A step is stored after the steps that it
refers to, and is followed by its two zones.

The table has no locks: an entry holds its key xor its value, so a torn one matches no key.
"""

from typing import Any

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memmove

if not cython.compiled:
    from kletka.games.gomoku.layout import Cells, claim, prefetch, publish
    from kletka.games.gomoku.solver.records import FIRST_STEP, WAYS, Entry, Finding, Packed, Step


class Memory:
    buckets: int
    most_buckets: int
    table: Any
    entries: Any
    stopped: bool  # tells every thread to give up
    full: bool
    busy: list[int]  # the moves that threads are searching now

    def __init__(self, limit: int, words: int) -> None:
        # A quarter of the limit at most, as a growing table briefly exists twice.
        self.most_buckets = 1 << (limit // (4 * WAYS * cython.sizeof(Entry))).bit_length() - 1
        self.capacity = min(limit * 5 // 8 // 8, 0xFFFF0000)
        self.used = FIRST_STEP
        self.words = words
        self.pool = cython.cast(cython.pointer(cython.ulonglong), calloc(self.capacity, 8))
        if not self.pool:
            raise MemoryError
        self.grow(4096)

    def __dealloc__(self) -> None:
        free(self.table)
        free(self.pool)

    def step(self, win: int) -> Step:
        """A pointer to the win's step, which is null if it has none."""
        step: Step = cython.cast(cython.pointer(Step), self.pool + win)
        return step if win >= FIRST_STEP else cython.NULL

    def _bucket(self, key: int) -> Any:
        return self.entries + WAYS * (key & self.buckets - 1)

    def prefetch_entry(self, key: int) -> None:
        prefetch(self._bucket(key))

    def recall(self, key: int) -> Finding:
        bucket = self._bucket(key)
        value: Packed = cython.declare(Packed)
        for way in range(WAYS):
            value.bits = bucket[way].value.bits
            if bucket[way].check ^ value.bits == key:
                return value.finding
        value.bits = 0
        return value.finding

    def remember(self, key: int, finding: Finding) -> None:
        bucket = self._bucket(key)
        victim = 0
        for way in range(WAYS):
            if bucket[way].check ^ bucket[way].value.bits == key:
                victim = way
                break
            if bucket[way].value.finding.work < bucket[victim].value.finding.work:
                victim = way
        value: Packed = cython.declare(Packed)
        value.finding = finding
        bucket[victim].value.bits = value.bits
        bucket[victim].check = key ^ value.bits

    def keep(self, move: int, draft: Step, near: Cells, far: Cells) -> int:
        """Stores a finished step. When the pool is full, stops the search and returns 0."""
        length = self._length(draft)
        win = claim(cython.address(self.used), length)
        if win + length > self.capacity:
            if win + 2 <= self.capacity:
                self.step(win).count = 0xFFFF
            self.full = self.stopped = True
            return 0
        zones = self.pool + win + 2 + draft.count
        memcpy(self.pool + win, draft, 8 * (2 + draft.count))
        self.step(win).move = move
        memcpy(zones, near, 8 * self.words)
        memcpy(zones + self.words, far, 8 * self.words)
        publish()
        return win

    def load_zones(self, win: int, near: Cells, far: Cells) -> None:
        zones = self.pool + win + 2 + self.step(win).count
        for word in range(self.words):
            near.words[word] = zones[word]
            far.words[word] = zones[self.words + word]

    def plies(self, win: int) -> int:
        return self.step(win).plies if win >= FIRST_STEP else win

    def open(self, win: int) -> tuple[int, list[tuple[int, int]], int] | None:
        """A stored step's move, its defences with the win after each, and its win after a pass."""
        step = self.step(win)
        if not step:
            return None
        answers = [(step.answers[i].cell, step.answers[i].win) for i in range(step.count)]
        return step.move, answers, step.otherwise

    def grow(self, entries: int) -> None:
        """Makes room for so many positions, within the limit. No search may be running."""
        buckets = self.buckets or 1
        while buckets < entries // WAYS and buckets < self.most_buckets:
            buckets *= 2
        if buckets == self.buckets:
            return
        old, old_count = self.entries, WAYS * self.buckets
        old_table, table = self.table, calloc(buckets + 1, 64)
        if not table:
            raise MemoryError
        # A bucket is one cache line.
        start = cython.cast(cython.size_t, table) + 63 & ~63
        self.table, self.buckets = table, buckets
        self.entries = cython.cast(cython.pointer(Entry), start)
        for i in range(old_count):
            if old[i].value.bits:
                self.remember(old[i].check ^ old[i].value.bits, old[i].value.finding)
        free(old_table)

    def collect(self, best: int) -> int:
        """Frees the pool of all but `best` and the costliest wins. Returns where `best` went."""
        kept = self._mark(best)
        for work in range(40, 0, -4):
            if kept >= self.capacity // 3:
                break
            for i in range(self.buckets * WAYS):
                finding = self.entries[i].value.finding
                if finding.work >= work and kept < self.capacity // 3:
                    kept += self._mark(finding.win)
        at = to = FIRST_STEP
        while at + 2 <= min(self.used, self.capacity) and self.step(at).count != 0xFFFF:
            step = self.step(at)
            if step.moved_to:
                step.moved_to = to
                to += self._length(step)
                step.otherwise = self._moved(step.otherwise)
                for i in range(step.count):
                    step.answers[i].win = self._moved(step.answers[i].win)
            at += self._length(step)
        end, self.used, self.full = at, to, False
        best = self._moved(best)
        for i in range(self.buckets * WAYS):
            entry = self.entries + i
            key = entry.check ^ entry.value.bits
            entry.value.finding.win = self._moved(entry.value.finding.win)
            entry.check = key ^ entry.value.bits
        at = FIRST_STEP
        while at < end:
            step = self.step(at)
            length, to, step.moved_to = self._length(step), step.moved_to, 0
            if to:
                memmove(self.pool + to, step, 8 * length)
            at += length
        return best

    def _mark(self, win: int) -> int:
        step = self.step(win)
        if not step or step.moved_to:
            return 0
        step.moved_to = 1
        length = self._length(step) + self._mark(step.otherwise)
        for i in range(step.count):
            length += self._mark(step.answers[i].win)
        return length

    def _moved(self, win: int) -> int:
        return self.step(win).moved_to if win >= FIRST_STEP else win

    def _length(self, step: Step) -> int:
        return 2 + step.count + 2 * self.words
