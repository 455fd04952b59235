# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The learned evaluation: who is winning, and which moves deserve a look.

A *line* is what one colour sees from an empty cell in one direction: its own stones among the four
cells each way, up to the first obstacle. Each line has a learned row of numbers. A cell adds up its
eight rows and clips the sum; the pool adds up all cells; a small head turns the pool into a score,
and into the wishes that rank the cells as moves. A line with no stone or no room is line 0, whose
row is zero, so empty space adds nothing and one set of weights serves every size of board.

Invariant: `sums` agrees with `seen`, and `seen` with the board, except around the `pending` stones.
"""

import cython
from cython.cimports.kletka.games.gomoku.engine.kernels import (
    HIDDEN,
    LINES,
    NAT,
    WIDTH,
    Change,
    Sums,
    Weights,
    aligned,
    apply_changes,
    has_avx2,
    run_policy,
    run_value,
)
from cython.cimports.kletka.games.gomoku.engine.records import (
    CODES,
    MOST_PENDING,
    MOST_POINTS,
    POINTS,
)
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import BLACK, EMPTY, REACH, TWO, WHITE

    _LINES: list[list[int]] = []  # by whether a five must be exact, then by the board's code
    _SHAPE_OF: list[int] = []

WEIGHTS_BYTES: int = cython.sizeof(Weights)
POINTS_A_UNIT: int = POINTS
LOGITS_A_UNIT: int = NAT


def _side(code: int, place: int, step: int) -> int:
    """One side of a line, from 1 to 31: a 1, then a bit for each cell before an obstacle."""
    digits = cython.declare(cython.int[10])
    for i in range(10):
        digits[i] = code % 3
        code //= 3
    side = 1
    while side < 16 and digits[place] != 2:
        side = 2 * side + digits[place]
        place += step
    return side


def _build_tables() -> None:
    board = Board(5, "renju")
    exact, loose = board.tables[BLACK], board.tables[WHITE]
    typical = cython.declare(cython.int[16])
    for shape in range(16):
        typical[shape] = 0
    for code in range(CODES):
        left, right = _side(code, 4, -1), _side(code, 5, 1)
        line = max(left, right) * (max(left, right) - 1) // 2 + min(left, right) - 1
        if loose[code] >= TWO:
            _LINES[False][code] = line
            _SHAPE_OF[line] = loose[code]
            typical[loose[code]] = typical[loose[code]] or line
    # Where an overline spoils a line, the network is shown a line of the shape that is left.
    for code in range(CODES):
        same = exact[code] == loose[code]
        _LINES[True][code] = _LINES[False][code] if same else typical[exact[code]]


def dimensions() -> tuple[int, int, int]:
    """The number of lines, the length of a row, and the width of the head."""
    return LINES, WIDTH, HIDDEN


def shapes_of_lines() -> list[int]:
    return [_SHAPE_OF[line] for line in range(LINES)]


class Network:
    """Follows a board that is empty at first. Call `touch` for each stone put on or taken off."""

    pending: list[int]
    seen: list[list[int]]
    changes: list[Change]

    def __init__(self, board: Board, weights: bytes) -> None:
        if len(weights) != WEIGHTS_BYTES:
            raise ValueError("the weights are for a network of another size")
        self.board = board
        self.avx2 = has_avx2()
        self.pending_count = 0
        self.storage = bytearray(cython.sizeof(Weights) + cython.sizeof(Sums) + 64)
        self.weights = cython.cast(cython.pointer(Weights), aligned(self.storage))
        self.sums = cython.cast(cython.pointer(Sums), self.weights + 1)
        memcpy(self.weights, cython.cast(cython.p_char, weights), len(weights))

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
        """For the side to move."""
        self._catch_up()
        odds = run_value(self.avx2, cython.address(self.weights.head), self.sums, colour)
        points: int = cython.cast(cython.int, POINTS * odds)
        return max(-MOST_POINTS, min(MOST_POINTS, points))

    def rank(self, colour: int, moves: list[int], count: int) -> None:
        """Turns each cell into `1024 * logit + cell`. The last `score` must be this position's."""
        run_policy(self.avx2, cython.address(self.weights.head), self.sums, colour, moves, count)

    def logits(self, colour: int, cells: list[int]) -> list[int]:
        """What `rank` thinks of these cells."""
        self.score(colour)
        move = cython.declare(cython.int[1])
        found = []
        for cell in cells:
            move[0] = cell
            self.rank(colour, move, 1)
            found.append(move[0] >> 10)
        return found

    def _catch_up(self) -> None:
        reach = REACH - 1 if self.board.freestyle else REACH
        stones = self.board.stones
        black, white = _LINES[self.board.exact[BLACK]], _LINES[self.board.exact[WHITE]]
        for i in range(self.pending_count):
            count = 0
            for direction in range(4):
                step = self.board.steps[direction]
                codes, seen = self.board.codes[direction], self.seen[direction]
                cell = (self.pending[i] >> 1) - reach * step
                # All are written and only the changed ones kept, as no branch could be guessed.
                for _ in range(2 * reach + 1):
                    after = black[codes[cell] & 0xFFFF] | white[codes[cell] >> 16] << 16
                    after *= stones[cell] == EMPTY
                    change = cython.address(self.changes[count])
                    change.cell, change.before, change.after = cell, seen[cell], after
                    count += seen[cell] != after
                    seen[cell] = after
                    cell += step
            apply_changes(self.avx2, self.weights, self.sums, self.changes, count)
        self.pending_count = 0


_build_tables()
