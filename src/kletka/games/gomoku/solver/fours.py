# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""A quick look for a win by continuous fours (VCF), made at every node of the main search.

It misses no win in three plies. Deeper, it follows only fours that build on the one before, so it
needs no table; the main search finds the rest. Its answer depends on the position alone, so a
proof need not store the line: asking again with the plies that it took gives the same one.
"""

import cython

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import (
        FIVE,
        FOUR,
        REACH,
        THREE,
        WHITE,
        Cells,
        add,
        fill,
    )
    from kletka.games.gomoku.shapes import apart, best_shape, makes_two_fours, second_shape
    from kletka.games.gomoku.solver.records import MOST_FOURS

MOST_TRIES = cython.declare(cython.int, 48)
THOROUGH_TRIES = cython.declare(cython.int, 2000)


class Fours:
    near: Cells  # with `far`, the zones of the win last found (see search.py)
    far: Cells
    tries: int  # that are left
    line: list[int]
    fives: list[int]
    moves: list[list[int]]

    def __init__(self, board: Board) -> None:
        self.board = board

    def find(self, colour: int, plies: int) -> int:
        """The plies of a win, or 0. Neither side may have a four."""
        self.tries, self.least_crossing = MOST_TRIES, THREE
        return self._continue(colour, min(plies, 2 * MOST_FOURS + 1), 0, 0, 0)

    def find_thoroughly(self, colour: int, plies: int) -> int:
        """If `find` fails, it also tries the fours that prepare no other at once."""
        length = self.find(colour, plies)
        if not length:
            self.tries, self.least_crossing = THOROUGH_TRIES, 0
            length = self._continue(colour, min(plies, 2 * MOST_FOURS + 1), 0, 0, 0)
        return length

    def replay(self, colour: int, plies: int) -> list[int]:
        """Finds a win of so many plies again, and returns its `moves_found`."""
        if plies > 1:
            self.find(colour, plies)
        return self.moves_found(colour, plies)

    def moves_found(self, colour: int, plies: int) -> list[int]:
        """Both sides' moves in the win last found; 0 stands for a block that is forbidden."""
        line = []
        for depth in range(plies // 2):
            self.board.place(colour, self.line[depth])
            self.board.find(colour, FIVE, self.fives)
            block = 0 if self.board.is_forbidden(1 - colour, self.fives[0]) else self.fives[0]
            if block:
                self.board.place(1 - colour, block)
            line += [self.line[depth], block]
        five = self.fives[0] if self.board.find(colour, FIVE, self.fives) else 0
        for cell in filter(None, line):
            self.board.remove(cell)
        return [*line, five]

    def _continue(self, colour: int, plies: int, depth: int, last: int, forced: int) -> int:
        if plies < 3:
            return 0
        moves = self.moves[depth]
        if forced:
            moves[0] = forced
            count = 1 if best_shape(self.board, colour, forced) >= FOUR else 0
        else:
            count = self.board.find(colour, FOUR, moves)
        for i in range(count):
            if self._wins_at_once(colour, moves[i]):
                fill(cython.address(self.near), False)
                fill(cython.address(self.far), False)
                self.line[depth] = moves[i]
                self.board.place(colour, moves[i])
                self._widen_zones(colour, moves[i])
                self.board.remove(moves[i])
                return 3
        if plies < 5:
            return 0
        for i in range(count):
            if forced or (
                second_shape(self.board, colour, moves[i]) >= self.least_crossing
                and (not last or 0 < apart(self.board, moves[i], last) < REACH)
            ):
                length = self._try(colour, plies, depth, moves[i])
                if length:
                    return length
        return 0

    def _wins_at_once(self, colour: int, cell: int) -> bool:
        if makes_two_fours(self.board, colour, cell):
            return not self.board.is_forbidden(colour, cell)
        if not self.board.renju or colour != WHITE:
            return False
        # White's stone can only lift a foul, unless it is a double three's recursion that changes.
        block = self.board.gap(colour, cell)
        if not self.board.is_forbidden(1 - colour, block) and not self.board.has_two_threes(
            1 - colour, block
        ):
            return False
        self.board.place(colour, cell)
        trapped = self.board.is_forbidden(1 - colour, block)
        self.board.remove(cell)
        return trapped

    def _try(self, colour: int, plies: int, depth: int, cell: int) -> int:
        if not self.tries or self.board.is_forbidden(colour, cell):
            return 0
        self.tries -= 1
        other = 1 - colour
        block = self.board.gap(colour, cell)
        self.board.place(colour, cell)
        length = forced = 0
        if best_shape(self.board, other, block) >= FOUR:
            forced = self.board.gap(other, block)
        if not makes_two_fours(self.board, other, block):
            self.board.place(other, block)
            length = self._continue(colour, plies - 2, depth + 1, 0 if forced else cell, forced)
            self.board.remove(block)
        if length:
            self.line[depth] = cell
            self._widen_zones(colour, cell)
        self.board.remove(cell)
        return length + 2 if length else 0

    def _widen_zones(self, colour: int, cell: int) -> None:
        """Adds what the four just made on `cell` depends on."""
        fives = self.fives
        count = self.board.find(colour, FIVE, fives)
        if self.board.has_two_threes(colour, cell) or self.board.is_forbidden(1 - colour, fives[0]):
            fill(cython.address(self.near), True)
        add(cython.address(self.near), cell)
        for i in range(min(count, 2)):
            add(cython.address(self.near), fives[i])
        self.board.collect(1 - colour, FOUR, cython.address(self.near))
        self.board.collect(1 - colour, THREE, cython.address(self.far))
