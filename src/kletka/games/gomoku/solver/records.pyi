# records.pxd as mypy sees it. The module exists only at compile time.

from kletka.games.gomoku.layout import Cells

FIRST_STEP: int
WAYS: int
BUSY_SLOTS: int
MOST_FOURS: int
OWN_PAIR: int
OTHER_PAIR: int
BOTH: int
LINES: int
GAINS: int
LOSSES: int
LAST_OWN: int
EARLIER_OWN: int
LAST_OTHER: int
BLOCK: int
DANGER: int
KINDS: int
FEATURES: int

class Answer:
    cell: int
    win: int

class Step:
    move: int
    count: int
    plies: int
    otherwise: int
    moved_to: int
    answers: list[Answer]

class Finding:
    win: int
    none_within: int
    tried_plies: int
    tried_effort: int
    work: int

class Packed:
    finding: Finding
    bits: int

class Entry:
    check: int
    value: Packed

class Choice:
    count: int
    moves: list[int]
    shares: list[float]

class Frame:
    choice: Choice
    draft: Step
    needed: Cells
    near: Cells
    far: Cells
