"""A game as it is stored: 100 bytes for each player's field, then one byte, the cell, a shot.

Who fired a shot and its answer follow from the rules. A field that was never set is all zeros.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from kletka.games.battleship.rules import CELLS, MISS, Fleet

NO_FIELD = "\0" * CELLS


@dataclass(frozen=True)
class Shot:
    player: int
    cell: int
    answer: str


@dataclass(frozen=True)
class Transcript:
    fields: tuple[str, str]
    cells: bytes

    @classmethod
    def unpack(cls, packed: bytes) -> "Transcript":
        fields = packed[: 2 * CELLS].decode("latin-1")
        return cls((fields[:CELLS], fields[CELLS:]), packed[2 * CELLS :])

    def pack(self) -> bytes:
        return "".join(self.fields).encode("latin-1") + self.cells

    def shots(self) -> Iterator[Shot]:
        fleets, player = [Fleet(field) for field in self.fields], 0
        for cell in self.cells:
            answer = fleets[1 - player].fire(cell)
            yield Shot(player, cell, answer)
            player ^= answer == MISS
