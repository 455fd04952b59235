"""The latest samples, kept where the networks learn."""

import torch
from torch import Tensor


class Replay:
    def __init__(self, capacity: int) -> None:
        self.added = 0
        self._capacity = capacity
        self._columns: list[Tensor] = []

    def add(self, *columns: Tensor) -> None:
        """Each tensor has a row for each sample."""
        self._columns = self._columns or [
            column.new_empty(self._capacity, *column.shape[1:]) for column in columns
        ]
        count = len(columns[0])
        rows = torch.arange(self.added, self.added + count, device=columns[0].device)
        for kept, column in zip(self._columns, columns, strict=True):
            kept[rows % self._capacity] = column
        self.added += count

    def draw(self, count: int, window: int) -> list[Tensor]:
        """At random from the latest `window` samples."""
        oldest = self.added - min(window, self.added, self._capacity)
        rows = torch.randint(oldest, self.added, (count,), device=self._columns[0].device)
        return [column[rows % self._capacity] for column in self._columns]
