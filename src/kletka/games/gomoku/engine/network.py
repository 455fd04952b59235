# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The learned evaluation: who is winning, and which moves deserve a look.

Each line (see lines.py) has a learned row of numbers. A cell adds up the rows of its eight lines,
four for each colour, and clips the sum. A 3×3 convolution mixes some of these numbers with the
neighbours'. Their totals and maxima over the board go through two layers to the score, and to the
weights that turn each cell's numbers into its logit as a move. Line 0 has a row of zeros, so empty
space adds nothing and one set of weights serves every size of board.

Invariant: `sums.lines` agrees with `seen`, and `seen` with the board except around the `pending`
stones. The rest of `sums` agrees with `sums.lines` except in the `stale_rows`.
"""

from itertools import product

import cython
from cython.cimports.kletka.games.gomoku.engine.kernels import (
    HIDDEN,
    LINES,
    MIXED,
    NAT,
    OUTPUT_UNIT,
    WIDTH,
    Change,
    Head,
    Parameters,
    Sums,
    aligned,
    apply_changes,
    best_path,
    mix_row,
    refine_policy,
    run_policy,
    run_value,
)
from cython.cimports.kletka.games.gomoku.engine.records import MOST_PENDING, MOST_POINTS, POINTS
from cython.cimports.libc.string import memcpy

from kletka.games.gomoku.engine.lines import SIDES, line_number, side_number

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import BLACK, EMPTY, FIRST, REACH, WALL, WHITE

    # By whether a five must be exact, whether the cell has the colour's stone, and the code.
    _LINES: list[list[list[int]]] = []
    _NO_LINES: list[int] = []

WEIGHTS_BYTES: int = 3 * cython.sizeof(Parameters)
POINTS_A_UNIT: int = POINTS
LOGITS_A_UNIT: int = NAT
PATHS: range = range(best_path() + 1)  # the builds of the kernels that this processor can run


def dimensions() -> tuple[int, int, int, int]:
    """The number of lines, of a cell's numbers, of those that are mixed, and of a hidden layer."""
    return LINES, WIDTH, MIXED, HIDDEN


def _build_tables() -> None:
    """The board's code is ten digits in base 3, from the far left to the far right."""
    lefts, rights = cython.declare(cython.int[243]), cython.declare(cython.int[243])
    lines = cython.declare(cython.int[47][47])
    for on_stone in range(2):
        for high in range(SIDES):
            for low in range(high + 1):
                line = line_number(high, low, bool(on_stone))
                lines[high][low] = lines[low][high] = line and line + LINES * on_stone
        for exact in range(2):
            for half, digits in enumerate(product(range(3), repeat=5)):
                lefts[half] = side_number(digits, bool(exact))
                rights[half] = side_number(digits[::-1], bool(exact))
            for code in range(243 * 243):
                _LINES[exact][on_stone][code] = lines[lefts[code % 243]][rights[code // 243]]


class Weights:
    """`Parameters` of kernels.h for freestyle, the standard rule and Renju. Threads share them."""

    rules: Parameters

    def __init__(self, content: bytes) -> None:
        if len(content) != WEIGHTS_BYTES:
            raise ValueError("the weights are for a network of another size")
        self.storage = bytearray(len(content) + 64)
        self.rules = cython.cast(cython.pointer(Parameters), aligned(self.storage))
        memcpy(self.rules, cython.cast(cython.p_char, content), len(content))


class Network:
    """Follows a board that is empty at first. Call `touch` for each stone put on or taken off."""

    parameters: Parameters
    head: Head  # of the side that `score` was last asked about
    tables: list[list[list[int]]]  # of lines: by colour, and by what is on the cell
    pending: list[int]
    seen: list[list[int]]
    changes: list[Change]

    def __init__(self, board: Board, weights: Weights) -> None:
        self.board, self.weights = board, weights
        rule = 0 if self.board.freestyle else 2 if self.board.renju else 1
        self.parameters = self.weights.rules + rule
        self.head = self.parameters.heads
        self.path = best_path()
        self.pending_count = self.stale_rows = 0
        self.storage = bytearray(cython.sizeof(Sums) + 64)
        self.sums = cython.cast(cython.pointer(Sums), aligned(self.storage))
        for colour in range(2):
            self.tables[colour][EMPTY] = _LINES[self.board.exact[colour]][False]
            self.tables[colour][colour] = _LINES[self.board.exact[colour]][True]
            self.tables[colour][1 - colour] = _NO_LINES
            self.tables[colour][WALL] = _NO_LINES

    def touch(self, colour: int, cell: int) -> None:
        """The work waits for `score`, so a move that is taken back before that costs nothing."""
        stone = 2 * cell + colour
        if self.pending_count and self.pending[self.pending_count - 1] == stone:
            self.pending_count -= 1
            return
        self.pending[self.pending_count] = stone
        self.pending_count += 1
        if self.pending_count == MOST_PENDING:
            self._catch_up()

    def score(self, colour: int) -> int:
        """For the side to move, where neither side has a four and the mover no win by fours."""
        self._catch_up()
        size, stride = self.board.size, self.board.stride
        for y in range(size):
            if self.stale_rows >> y & 1:
                mix_row(self.path, self.parameters, self.sums, y, FIRST + y * stride, size, stride)
        self.stale_rows = 0
        self.head = self.parameters.heads + colour
        points: int = run_value(self.path, self.head, self.sums, size) * POINTS // OUTPUT_UNIT
        return max(-MOST_POINTS, min(MOST_POINTS, points))

    def rank(self, moves: list[int], count: int) -> None:
        """Turns each cell into `1024 * logit + cell`. The last `score` must be this position's."""
        run_policy(self.path, self.head, self.sums, moves, count)

    def refine(self, moves: list[int], count: int) -> None:
        """Improves the logits of ranked moves, at ten times the cost for each."""
        refine_policy(self.path, self.head, self.sums, moves, count)

    def logits(self, colour: int, cells: list[int], refined: bool = True) -> list[int]:
        """Of these moves, in LOGITS_A_UNIT."""
        self.score(colour)
        move = cython.declare(cython.int[1])
        found = []
        for cell in cells:
            move[0] = cell
            self.rank(move, 1)
            self.refine(move, refined)
            found.append(move[0] >> 10)
        return found

    def _catch_up(self) -> None:
        reach = REACH - 1 if self.board.freestyle else REACH
        stones = self.board.stones
        for i in range(self.pending_count):
            count = 0
            for direction in range(4):
                step = self.board.steps[direction]
                codes, seen = self.board.codes[direction], self.seen[direction]
                offset = (direction >> 1) * 4 * LINES * 0x10001 + (2 * LINES << 16)
                cell = (self.pending[i] >> 1) - reach * step
                # All are written and only the changed ones kept, as no branch could be guessed.
                for _ in range(2 * reach + 1):
                    after = self.tables[BLACK][stones[cell]][codes[cell] & 0xFFFF]
                    after |= self.tables[WHITE][stones[cell]][codes[cell] >> 16] << 16
                    change = cython.address(self.changes[count])
                    change.cell = cell
                    change.before, change.after = seen[cell] + offset, after + offset
                    count += seen[cell] != after
                    seen[cell] = after
                    cell += step
            apply_changes(self.path, self.parameters, self.sums, self.changes, count)
            row = ((self.pending[i] >> 1) - FIRST) // self.board.stride
            for y in range(max(0, row - reach - 1), row + reach + 2):
                self.stale_rows |= 1 << y
        self.pending_count = 0


_build_tables()
