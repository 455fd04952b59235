"""A game as it is stored: a line with the seed of its chance, then one for each seat and move."""

from collections.abc import Sequence
from typing import NamedTuple


class Transcript(NamedTuple):
    seed: int
    seats: Sequence[int]
    moves: Sequence[str]

    @classmethod
    def unpack(cls, packed: bytes) -> "Transcript":
        seed, *lines = packed.decode().split("\n")
        return cls(int(seed), [int(line[0]) for line in lines], [line[1:] for line in lines])

    def pack(self) -> bytes:
        lines = (f"\n{seat}" + move for seat, move in zip(self.seats, self.moves, strict=True))
        return f"{self.seed}{''.join(lines)}".encode()
