# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""All that the prover asks of the engine's network. It steers the search, and proves nothing."""

import cython
from cython.cimports.libc.math import expf

from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.network import LOGITS_A_UNIT, POINTS_A_UNIT

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.engine.network import Network


class Guide:
    """Follows a board that is empty at first. Other changes to it must be undone before a call."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.network = Network(board, weights.shipped())
        self.points_a_unit, self.logits_a_unit = POINTS_A_UNIT, LOGITS_A_UNIT

    def place(self, colour: int, cell: int) -> None:
        self.board.place(colour, cell)
        self.network.touch(colour, cell)

    def remove(self, colour: int, cell: int) -> None:
        self.board.remove(cell)
        self.network.touch(colour, cell)

    def value(self, colour: int) -> float:
        """The log-odds that `colour`, who is to move, wins."""
        return self.network.score(colour) / self.points_a_unit

    def policy(self, colour: int, moves: list[int], count: int, priors: list[float]) -> None:
        """The chance that each move is the best of them. Call it right after `value`."""
        self.network.rank(moves, count)
        self.network.refine(moves, count)
        best = moves[0]
        for i in range(count):
            best = max(best, moves[i])
        total = 0.0
        for i in range(count):
            priors[i] = expf(((moves[i] >> 10) - (best >> 10)) / self.logits_a_unit)
            moves[i] &= 1023
            total += priors[i]
        for i in range(count):
            priors[i] /= total
