"""A game as it is stored: Gomocup's code for the rule, the size, the opening's length in two bytes,
and then each move's x and y. The rule's byte also says if Swap2 was played, and who got black."""

import struct
from dataclasses import dataclass
from itertools import chain

from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import RULE_CODES, RULE_OF_CODE, Cell, Rules

_HEADER = struct.Struct("<BBH")
_SWAP2, _SECOND_HAS_BLACK = 0x40, 0x80


@dataclass(frozen=True)
class Transcript:
    rules: Rules
    opening: int  # how many of the moves were given, or set before Swap2's choice of colours
    moves: tuple[Cell, ...]
    has_swap2: bool = False
    black: int = 0  # the seat that played it

    @classmethod
    def unpack(cls, packed: bytes) -> "Transcript":
        code, size, opening = _HEADER.unpack_from(packed)
        moves = map(Cell._make, struct.iter_unpack("BB", packed[_HEADER.size :]))
        rules = Rules(RULE_OF_CODE[code & ~(_SWAP2 | _SECOND_HAS_BLACK)], size)
        black = 1 if code & _SECOND_HAS_BLACK else 0
        return cls(rules, opening, tuple(moves), bool(code & _SWAP2), black)

    def pack(self) -> bytes:
        flags = _SWAP2 * self.has_swap2 | _SECOND_HAS_BLACK * self.black
        header = _HEADER.pack(RULE_CODES[self.rules.rule] | flags, self.rules.size, self.opening)
        return header + bytes(chain.from_iterable(self.moves))

    def seat_of(self, ply: int) -> int:
        """Whose colour the move after `ply` others has."""
        return (ply + self.black) % 2

    def position(self, upto: int | None = None) -> Position:
        return Position(self.moves[:upto], rule=self.rules.rule, size=self.rules.size)
