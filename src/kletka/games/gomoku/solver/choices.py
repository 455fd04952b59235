# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Which moves the search tries at a node, and in what order."""

import cython

if not cython.compiled:
    from enum import IntEnum

    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import (
        BLACK,
        EMPTY,
        FOUR,
        MOST_PLIES,
        OPEN_THREE,
        OPEN_TWO,
        THREE,
        TWO,
        Cells,
        fill,
    )
    from kletka.games.gomoku.shapes import best_shape, makes_two_fours, shape_after
    from kletka.games.gomoku.solver.ranking import Ranking
    from kletka.games.gomoku.solver.records import Choice

    Mode = IntEnum("Mode", "EXACT LIKELY FOURS", start=0)

EFFORT_FOR_QUIET_MOVES = cython.declare(cython.float, 400)


class Chooser:
    mode: Mode
    attacker: int
    cells: Cells
    scratch: Choice

    def __init__(self, board: Board) -> None:
        self.board = board
        self.ranking = Ranking(board)

    def attacks(self, choice: Choice, plies: int, effort: float, recent: list[int]) -> None:
        """Lists the attacker's moves, best first, each with its share of the effort."""
        needs_threat = self._collect_attacks(plies, effort)
        count = self.board.spell(cython.address(self.cells), choice.moves)
        choice.count = 0
        if needs_threat:
            for i in range(count):
                if self._may_threaten(choice.moves[i]):
                    choice.moves[choice.count], choice.shares[choice.count] = choice.moves[i], 1
                    choice.count += 1
            return
        self.ranking.begin(self.attacker, recent)
        total = 1.0  # the odds that no move wins
        for i in range(count):
            choice.shares[i] = self.ranking.odds(self.attacker, choice.moves[i], False)
            total += choice.shares[i]
        for i in range(count):
            share = choice.shares[i] / total
            if self.mode != Mode.LIKELY or effort * share >= 1:
                choice.moves[choice.count], choice.shares[choice.count] = choice.moves[i], share
                choice.count += 1
        _sort(choice)

    def _collect_attacks(self, plies: int, effort: float) -> bool:
        """Fills `self.cells`. Returns whether only a move that threatens two fours can win."""
        attacker, defender = self.attacker, 1 - self.attacker
        cells = cython.address(self.cells)
        fill(cells, False)
        # In Renju a far stone can make or lift a foul, so the exact search can rule out little.
        fouls_matter = self.mode == Mode.EXACT and self.board.renju
        if self.mode == Mode.FOURS:
            self.board.collect(attacker, FOUR, cells)
        elif not (fouls_matter and defender == BLACK) and self._faces_two_fours():
            self.board.collect(attacker, FOUR, cells)
            self.board.collect(defender, FOUR, cells)
        elif fouls_matter and (plies > 5 or self.board.find(attacker, FOUR, self.scratch.moves)):
            fill(cells, True)
        elif plies == 5:
            self.board.collect(attacker, THREE, cells)
            return not fouls_matter
        elif self.mode == Mode.LIKELY and effort < EFFORT_FOR_QUIET_MOVES:
            self.board.collect(attacker, THREE, cells)
        elif self.mode == Mode.LIKELY:
            self.board.collect(attacker, OPEN_TWO, cells)
            self.board.collect(defender, OPEN_THREE, cells)
        elif plies == 7 and self.board.freestyle:
            # Any other cell is in no five that either side has the time to make.
            self.board.collect(attacker, TWO, cells)
            self.board.collect(defender, THREE, cells)
        else:
            fill(cells, True)
        return False

    def _faces_two_fours(self) -> bool:
        """Whether the defender threatens two fours, which only a four or a block can meet."""
        defender = 1 - self.attacker
        for i in range(self.board.find(defender, FOUR, self.scratch.moves)):
            cell = self.scratch.moves[i]
            if makes_two_fours(self.board, defender, cell) and not self.board.is_forbidden(
                defender, cell
            ):
                return True
        return False

    def _may_threaten(self, cell: int) -> bool:
        """False if a stone here makes neither a four nor a cell that makes two."""
        attacker = self.attacker
        if best_shape(self.board, attacker, cell) >= OPEN_THREE:
            return True
        for direction in range(4):
            if self.board.shapes[attacker][direction][cell] != THREE:
                continue
            for offset in range(-4, 5):
                other = cell + offset * self.board.steps[direction]
                if offset and self.board.stones[other] == EMPTY:
                    after = shape_after(self.board, attacker, attacker, cell, direction, offset)
                    if after > FOUR or (
                        after == FOUR and best_shape(self.board, attacker, other) >= FOUR
                    ):
                        return True
        return False

    def collect_defences(self, cells: Cells) -> None:
        """Where the best answer to a quiet move is likely to be."""
        fill(cells, False)
        self.board.collect(self.attacker, THREE, cells)
        self.board.collect(1 - self.attacker, OPEN_THREE, cells)

    def first_defence(self, cells: Cells, recent: list[int]) -> int:
        """The likeliest of these defences to hold, or 0."""
        defender = 1 - self.attacker
        best, best_odds = 0, 0.0
        self.ranking.begin(defender, recent)
        for i in range(self.board.spell(cells, self.scratch.moves)):
            cell = self.scratch.moves[i]
            if self.board.is_forbidden(defender, cell):
                continue
            if makes_two_fours(self.board, defender, cell):
                return cell
            if (
                best_shape(self.board, defender, cell) < FOUR
                or best_shape(self.board, self.attacker, cell) >= FOUR
            ):
                odds = self.ranking.odds(defender, cell, True)
                if odds > best_odds:
                    best, best_odds = cell, odds
        return best

    def defences(self, choice: Choice, cells: Cells, recent: list[int]) -> None:
        """Lists these defences. Fours go last: they mostly delay, and reuse the others' answers."""
        defender = 1 - self.attacker
        choice.count = self.board.spell(cells, choice.moves)
        self.ranking.begin(defender, recent)
        for i in range(choice.count):
            choice.shares[i] = 0
            if best_shape(self.board, defender, choice.moves[i]) < FOUR:
                choice.shares[i] = self.ranking.odds(defender, choice.moves[i], True)
        _sort(choice)

    def candidates(self, attacker: int, defending: bool) -> list[int]:
        """The moves that the ranking has to tell apart here, for training it."""
        self.attacker, self.mode = attacker, Mode.LIKELY
        if defending:
            self.collect_defences(cython.address(self.cells))
        else:
            self._collect_attacks(MOST_PLIES, 1e30)
        count = self.board.spell(cython.address(self.cells), self.scratch.moves)
        return [self.scratch.moves[i] for i in range(count)]


def _sort(choice: Choice) -> None:
    for i in range(1, choice.count):
        move, share = choice.moves[i], choice.shares[i]
        j = i
        while j and choice.shares[j - 1] < share:
            choice.moves[j], choice.shares[j] = choice.moves[j - 1], choice.shares[j - 1]
            j -= 1
        choice.moves[j], choice.shares[j] = move, share
