# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""A game of self-play, as far as the rules and a win by fours decide it.

Invariant: while the game is undecided neither side has a four, as a block is played at once.
"""

import cython
from cython.cimports.kletka.games.gomoku.training.records import (
    DRAWN,
    SIDE,
    UNDECIDED,
    Planes,
)

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.engine.candidates import list_candidates
    from kletka.games.gomoku.layout import BLACK, EMPTY, FIRST, FOUR, ONE, OPEN_THREE, WALL
    from kletka.games.gomoku.shapes import best_shape, makes_two_fours
    from kletka.games.gomoku.solver.fours import Fours

from kletka.games.gomoku.rules import Rule


class State:
    cells: list[int]  # of the stones, in the order of play
    moves: list[int]  # the `count` candidates that `judge` last found

    def __init__(self, size: int, rule: str) -> None:
        if size > SIDE:
            raise ValueError(f"a board of size {size} doesn't fit the frame")
        self.board = Board(size, rule)
        self.fours = Fours(self.board)
        self.rule = list(Rule).index(Rule(rule))
        self.played = self.count = 0

    def play(self, cell: int) -> int:
        """Plays a legal move and the blocks that it forces. Returns how the game stands."""
        outcome = self.follow(cell)
        return self.judge() if outcome == UNDECIDED else outcome

    def follow(self, cell: int) -> int:
        """As `play`, but sees only a four that can't be blocked, and lists no candidates."""
        while cell:
            colour = self.played & 1
            block = 0
            if best_shape(self.board, colour, cell) >= FOUR:
                if makes_two_fours(self.board, colour, cell):
                    return colour
                block = self.board.gap(colour, cell)
            self.board.place(colour, cell)
            self.cells[self.played] = cell
            self.played += 1
            if block and self.board.is_forbidden(1 - colour, block):
                return colour
            cell = block
        undecided: int = UNDECIDED
        return undecided

    def take_back(self, played: int) -> None:
        """Leaves so many stones."""
        while self.played > played:
            self.played -= 1
            self.board.remove(self.cells[self.played])

    def judge(self) -> int:
        colour = self.played & 1
        if self.fours.find(colour, 33):
            return colour
        threatened = cython.declare(cython.bint[1])
        self.count = list_candidates(self.board, colour, ONE, self.moves, threatened)
        outcome: int = UNDECIDED if self.count else 1 - colour if threatened[0] else DRAWN
        return outcome

    def index(self, cell: int) -> int:
        """The cell's place in the frame."""
        index: int = (cell - FIRST) // self.board.stride * SIDE + (cell - FIRST) % self.board.stride
        return index

    def describe(self, planes: Planes) -> None:
        """Writes the position that `judge` last saw, as planes.py reads it."""
        colour = self.played & 1
        for y in range(SIDE):
            for x in range(SIDE):
                cell = self.board.cell(x, y) if max(x, y) < self.board.size else 0
                stone = self.board.stones[cell] if cell else WALL
                place = planes.cells[SIDE * y + x]
                for direction in range(4):
                    own = self.board.shapes[colour][direction][cell]
                    other = self.board.shapes[1 - colour][direction][cell]
                    place[direction] = (own | other << 4) * (stone == EMPTY)
                place[4] = stone | colour << 4 | self.rule << 5
                if self.board.renju and stone == EMPTY:
                    may_be_foul = best_shape(self.board, BLACK, cell) >= OPEN_THREE
                    place[4] |= 8 if may_be_foul and self.board.is_forbidden(BLACK, cell) else 0
        for i in range(self.count):
            planes.cells[self.index(self.moves[i])][4] |= 4

    def planes(self) -> bytes:
        planes = cython.declare(Planes)
        self.describe(cython.address(planes))
        return bytes(cython.cast(cython.p_char, planes.cells)[: cython.sizeof(Planes)])
