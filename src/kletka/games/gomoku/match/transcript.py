"""A game as it is stored: Gomocup's code for the rule, the size, the opening's length in two bytes,
and then each move's x and y."""

import struct
from dataclasses import dataclass
from itertools import chain

from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import RULE_CODES, RULE_OF_CODE, Cell, Rules

_HEADER = struct.Struct("<BBH")


@dataclass(frozen=True)
class Transcript:
    rules: Rules
    opening: int  # how many of the moves were given
    moves: tuple[Cell, ...]

    @classmethod
    def unpack(cls, packed: bytes) -> "Transcript":
        code, size, opening = _HEADER.unpack_from(packed)
        moves = map(Cell._make, struct.iter_unpack("BB", packed[_HEADER.size :]))
        return cls(Rules(RULE_OF_CODE[code], size), opening, tuple(moves))

    def pack(self) -> bytes:
        header = _HEADER.pack(RULE_CODES[self.rules.rule], self.rules.size, self.opening)
        return header + bytes(chain.from_iterable(self.moves))

    def position(self, upto: int | None = None) -> Position:
        return Position(self.moves[:upto], rule=self.rules.rule, size=self.rules.size)
