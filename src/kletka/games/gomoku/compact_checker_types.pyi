# What compact_checker.pxd declares, as mypy sees it. The module exists only at compile time.

NONE: int
WINNER: int
LOSER: int
MOST_FOURS: int

class Cells:
    words: list[int]

class State:
    stones: Cells
    winners: Cells
    number: int

class Zones:
    near: Cells
    far: Cells

def lowest_bit(word: int) -> int: ...
def has(cells: Cells, cell: int) -> bool: ...
def add(cells: Cells, cell: int) -> None: ...
def flip(cells: Cells, cell: int) -> None: ...
def unite(cells: Cells, others: Cells) -> None: ...
