# layout.pxd as mypy sees it. The module exists only at compile time.

from typing import Any

BLACK: int
WHITE: int
EMPTY: int
WALL: int
REACH: int
FIRST: int
WORDS: int
CELLS: int
MOST_MOVES: int
MOST_PLIES: int
DEAD: int
OVERLINE: int
ONE: int
OPEN_ONE: int
TWO: int
OPEN_TWO: int
WIDE_TWO: int
THREE: int
OPEN_THREE: int
WIDE_THREE: int
FOUR: int
TWO_FOURS: int
OPEN_FOUR: int
FIVE: int

class Cells:
    words: list[int]

def scan_planes(planes: Any, pitch: int, least: int) -> int: ...
def lowest_bit(word: int) -> int: ...
def claim(counter: Any, amount: int) -> int: ...
def publish() -> None: ...
def prefetch(address: Any) -> None: ...
def add(cells: Cells, cell: int) -> None: ...
def discard(cells: Cells, cell: int) -> None: ...
def contains(cells: Cells, cell: int) -> bool: ...
def fill(cells: Cells, present: bool) -> None: ...
def unite(cells: Cells, others: Cells) -> None: ...
