# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""How promising a move looks: a linear model over the shapes that it makes, prepares and spoils.

One set of weights serves the attacker and one the defender; training/solver_ranking.py fits both.
They only steer the search, so a poor weight costs time and never a wrong answer.
"""

from collections.abc import Sequence

import cython
from cython.cimports.libc.math import expf

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import EMPTY, FOUR, OPEN_TWO, REACH, THREE, TWO_FOURS
    from kletka.games.gomoku.shapes import apart, best_shape, second_shape, shape_after
    from kletka.games.gomoku.solver.records import (
        BLOCK,
        BOTH,
        DANGER,
        FEATURES,
        GAINS,
        LAST_OWN,
        LINES,
        LOSSES,
        OTHER_PAIR,
        OWN_PAIR,
    )

    _WEIGHTS: list[float] = []


def feature_count() -> int:
    return FEATURES


def set_weights(attack: Sequence[float], defence: Sequence[float]) -> None:
    for feature in range(FEATURES):
        _WEIGHTS[feature] = attack[feature]
        _WEIGHTS[FEATURES + feature] = defence[feature]


class Ranking:
    recent: list[int]
    features: list[int]
    scratch: list[int]

    def __init__(self, board: Board) -> None:
        self.board = board

    def begin(self, colour: int, recent: list[int]) -> None:
        """Prepares for one position. `recent` has the last four moves, latest first, or zeros."""
        self.recent[0], self.recent[1], self.recent[2] = recent[1], recent[3], recent[0]
        fours = self.board.find(1 - colour, FOUR, self.scratch)
        self.danger = min((fours + 1) // 2, 5)
        for i in range(fours):
            if best_shape(self.board, 1 - colour, self.scratch[i]) >= TWO_FOURS:
                self.danger = 6

    def odds(self, colour: int, cell: int, defending: bool) -> float:
        """For an attacker, the odds of this move being the win against there being none."""
        self._describe(colour, cell, defending)
        score = 0.0
        for i in range(self.count):
            score += _WEIGHTS[defending * FEATURES + self.features[i]]
        odds: float = expf(score)
        return odds

    def describe(
        self, colour: int, cells: Sequence[int], defending: bool, recent: Sequence[int]
    ) -> list[list[int]]:
        last_four = cython.declare(cython.int[4], recent)
        self.begin(colour, last_four)
        described = []
        for cell in cells:
            self._describe(colour, cell, defending)
            described.append([self.features[i] for i in range(self.count)])
        return described

    def _describe(self, colour: int, cell: int, defending: bool) -> None:
        other = 1 - colour
        own_best = best_shape(self.board, colour, cell)
        other_best = best_shape(self.board, other, cell)
        self.count = 0
        self._note(OWN_PAIR, own_best, second_shape(self.board, colour, cell))
        self._note(OTHER_PAIR, other_best, second_shape(self.board, other, cell))
        self._note(BOTH, own_best, other_best)
        self._note(DANGER, self.danger, own_best)
        for i in range(3):
            distance = apart(self.board, cell, self.recent[i]) if self.recent[i] else REACH + 1
            self._note(LAST_OWN + i, distance, other_best if defending else own_best)
        if own_best >= FOUR:
            block = self.board.gap(colour, cell)
            self._note(
                BLOCK, best_shape(self.board, other, block), second_shape(self.board, other, block)
            )
        for direction in range(4):
            own = self.board.shapes[colour][direction][cell]
            others = self.board.shapes[other][direction][cell]
            self._note(LINES, own, others)
            if own >= (THREE if defending else OPEN_TWO) and own < FOUR:
                self._describe_line(colour, colour, cell, direction)
            if defending and others >= OPEN_TWO:
                self._describe_line(colour, other, cell, direction)

    def _describe_line(self, colour: int, side: int, cell: int, direction: int) -> None:
        """What the move does to `side`'s other cells on the line, by what crosses each."""
        kind, count = GAINS if side == colour else LOSSES, self.count
        for offset in range(-4, 5):
            other = cell + offset * self.board.steps[direction]
            before = self.board.shapes[side][direction][other]
            after = shape_after(self.board, side, colour, cell, direction, offset)
            crossing = max(
                self.board.shapes[side][direction ^ 1][other],
                self.board.shapes[side][direction ^ 2][other],
                self.board.shapes[side][direction ^ 3][other],
            )
            # Written always and kept only if it applies, because a branch here is unpredictable.
            self.features[count] = (
                256 * kind + 16 * (after if side == colour else before) + crossing
            )
            count += cython.cast(
                cython.int, (after != before) & (self.board.stones[other] == EMPTY)
            )
        self.count = count

    def _note(self, kind: int, row: int, column: int) -> None:
        self.features[self.count] = 256 * kind + 16 * row + column
        self.count += 1
