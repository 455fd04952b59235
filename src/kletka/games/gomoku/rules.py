"""The rules of freestyle and standard Gomoku and of Renju, written to be read and not to be fast.

One colour's stones are the bits of an integer. Its rows are wider than any board and the first is
unused, so a walk along a line always meets a bit that is off the board.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cache, cached_property
from typing import NamedTuple

from kletka.errors import InputError
from kletka.translation import gettext

SIZES = range(5, 23)
STRIDE = 24
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)


class Rule(StrEnum):
    FREESTYLE = "freestyle"  # five or more
    STANDARD = "standard"  # exactly five
    RENJU = "renju"  # white five or more; black exactly five, and no fouls


# As the Gomocup protocol numbers them.
RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
RULE_OF_CODE = {code: rule for rule, code in RULE_CODES.items()}


class Colour(IntEnum):
    """Both are true, so that `if position.stone_at(cell)` and `if position.winner()` see black."""

    BLACK = 0
    WHITE = 1

    @property
    def other(self) -> "Colour":
        return Colour(1 - self)

    def __str__(self) -> str:
        return self.name.lower()

    def __bool__(self) -> bool:
        return True


class Foul(StrEnum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double four"
    DOUBLE_THREE = "double three"


class Cell(NamedTuple):
    """Counted from 0, so `h8` is `Cell(7, 7)`."""

    x: int
    y: int

    @classmethod
    def parse(cls, name: str) -> "Cell":
        if not (parts := re.fullmatch(r"([a-z])([0-9]{1,3})", name.strip().lower())):
            raise InputError(
                gettext("expected a cell such as h8, not {found}").format(found=repr(name))
            )
        return cls(ord(parts[1]) - ord("a"), int(parts[2]) - 1)

    def __str__(self) -> str:
        on_paper = 0 <= self.x < 26 and self.y >= 0
        return f"{chr(ord('a') + self.x)}{self.y + 1}" if on_paper else f"({self.x},{self.y})"

    def __repr__(self) -> str:
        return f"<Cell {self}>"


def point_of(cell: Cell) -> int:
    """The number of the cell's bit."""
    return (cell.y + 1) * STRIDE + cell.x + 1


def cell_of(point: int) -> Cell:
    return Cell(point % STRIDE - 1, point // STRIDE - 1)


def points_in(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


@dataclass(frozen=True)
class Rules:
    rule: Rule
    size: int

    def __post_init__(self) -> None:
        if self.size not in SIZES:
            raise InputError(
                gettext("the board's size must be from 5 to 22, not {size}").format(size=self.size)
            )

    @cached_property
    def board(self) -> int:
        row = (1 << self.size) - 1
        return sum(row << point_of(Cell(0, y)) for y in range(self.size))

    def needs_exactly_five(self, colour: Colour) -> bool:
        return self.rule is Rule.STANDARD or self.has_fouls(colour)

    def has_fouls(self, colour: Colour) -> bool:
        return self.rule is Rule.RENJU and colour is Colour.BLACK

    def makes_five(self, colour: Colour, own: int, point: int) -> bool:
        if (own & _star(point)).bit_count() < 4:
            return False
        runs = [_run(own, point, step) for step in STEPS]
        return 5 in runs if self.needs_exactly_five(colour) else max(runs) >= 5

    def foul(self, colour: Colour, own: int, others: int, point: int) -> Foul | None:
        """Why a stone may not go on this empty point, by the definitions of the RIF."""
        if not self.has_fouls(colour) or (own & _star(point)).bit_count() < 4:
            return None
        if self.makes_five(colour, own, point):
            return None
        if any(_run(own, point, step) > 5 for step in STEPS):
            return Foul.OVERLINE
        own |= 1 << point
        empty = self.board & ~(own | others)
        if sum(_fours(own, empty, point, step) for step in STEPS) > 1:
            return Foul.DOUBLE_FOUR
        threes = self.apparent_threes(own, others, point)
        if len(threes) > 1:
            real = [ends for ends in threes if any(self._can_grow(own, others, e) for e in ends)]
            if len(real) > 1:
                return Foul.DOUBLE_THREE
        return None

    def apparent_threes(self, own: int, others: int, point: int) -> list[list[int]]:
        """For each three through the point, where it would become a straight four."""
        own |= 1 << point
        empty = self.board & ~(own | others)
        threes = [
            [
                end
                for end in _ends(own, point, step)
                if empty >> end & 1 and _is_straight_four(own | 1 << end, empty, end, step)
            ]
            for step in STEPS
        ]
        return [ends for ends in threes if ends]

    def _can_grow(self, own: int, others: int, end: int) -> bool:
        black = Colour.BLACK
        return not self.makes_five(black, own, end) and not self.foul(black, own, others, end)


@cache
def _star(point: int) -> int:
    """The points within four steps along a line; a five or a foul takes four stones among them."""
    points = {point + distance * step for step in STEPS for distance in range(-4, 5)}
    return sum(1 << near for near in points if near >= 0)


def _ends(own: int, point: int, step: int) -> tuple[int, int]:
    """The two points just past the unbroken row through `point`."""
    low, high = point - step, point + step
    while own >> low & 1:
        low -= step
    while own >> high & 1:
        high += step
    return low, high


def _run(own: int, point: int, step: int) -> int:
    low, high = _ends(own, point, step)
    return (high - low) // step - 1


def _fives(own: int, empty: int, point: int, step: int) -> int:
    """In how many ways one more stone makes exactly five through `point`."""
    return sum(empty >> end & 1 and _run(own, end, step) == 5 for end in _ends(own, point, step))


def _is_straight_four(own: int, empty: int, point: int, step: int) -> bool:
    return _run(own, point, step) == 4 and _fives(own, empty, point, step) == 2


def _fours(own: int, empty: int, point: int, step: int) -> int:
    return 1 if _is_straight_four(own, empty, point, step) else _fives(own, empty, point, step)
