# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The slope of the loss by each weight of the network (see engine/network.py).

The loss is the cross-entropy of the score against a chance of winning, plus POLICY_SHARE times that
of the moves' logits against the search's choice. The forward pass uses the rounded rows that the
engine plays with, so rounding costs nothing later.
"""

import cython
from cython.cimports.kletka.games.gomoku.engine.kernels import (
    CEILING,
    HIDDEN,
    POOL_SCALE,
    WIDTH,
    Weights,
)
from cython.cimports.kletka.games.gomoku.engine.network import lines_at
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.string import memcpy, memset

if not cython.compiled:
    from typing import Any

    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.engine.candidates import list_candidates
    from kletka.games.gomoku.layout import DEAD, TWO

POLICY_SHARE = cython.declare(cython.float, 0.25)


class Gradient:
    weights: Weights
    slopes: Any
    cells: list[int]  # the empty ones
    moves: list[int]
    spots: list[Any]  # by cell: its rows, their clipped sum, and the slope by its logit
    pool: list[float]
    hidden: list[float]
    wishes: list[float]
    pool_slopes: list[float]
    wish_slopes: list[float]

    def __init__(self, size: int) -> None:
        self.board = Board(size, "freestyle")

    def begin(self, weights: bytes) -> None:
        """Starts a batch."""
        if len(weights) != cython.sizeof(Weights):
            raise ValueError("the weights are for a network of another size")
        memcpy(cython.address(self.weights), cython.cast(cython.p_char, weights), len(weights))
        memset(cython.address(self.slopes), 0, cython.sizeof(self.slopes))
        self.value_loss = self.policy_loss = 0.0

    def total(self) -> bytes:
        """The batch's slopes: a float for each weight, in the weights' order."""
        start = cython.cast(cython.p_char, cython.address(self.slopes))
        return bytes(start[: cython.sizeof(self.slopes)])

    def add(self, game: bytes, played: int, best: int, target: float) -> None:
        """Adds the position after `played` moves of a game, whose cells take two bytes each."""
        stones = cython.cast(cython.p_ushort, cython.cast(cython.p_char, game))
        for i in range(played):
            self.board.place(i & 1, stones[i])
        self._see_cells(played & 1)
        chance = min(max(1 / (1 + expf(-self._run_head())), 1e-6), 1 - 1e-6)
        self.value_loss -= target * logf(chance) + (1 - target) * logf(1 - chance)
        self._judge_moves(played & 1, best)
        self._teach_head(chance - target)
        self._teach_rows()
        for i in range(played):
            self.board.remove(stones[i])

    def _see_cells(self, colour: int) -> None:
        sums = cython.declare(cython.short[WIDTH])
        memset(self.pool, 0, cython.sizeof(self.pool))
        self.count = self.board.find(colour, DEAD, self.cells)
        for place in range(self.count):
            spot = cython.address(self.spots[self.cells[place]])
            spot.row_count = 0
            spot.slope = 0
            for direction in range(4):
                lines = lines_at(self.board, direction, self.cells[place])
                for waits in range(2):
                    line = lines >> 16 * (colour ^ waits) & 0xFFFF
                    spot.rows[spot.row_count] = 2 * line + waits
                    spot.row_count += line != 0
            if not spot.row_count:
                continue
            memset(sums, 0, cython.sizeof(sums))
            for k in range(spot.row_count):
                row = self.weights.rows[spot.rows[k] >> 1][spot.rows[k] & 1]
                for i in range(WIDTH):
                    sums[i] += row[i]
            for i in range(WIDTH):
                spot.sums[i] = min(max(sums[i], 0), CEILING)
                self.pool[i] += spot.sums[i] * POOL_SCALE

    def _run_head(self) -> float:
        head = cython.address(self.weights.head)
        memcpy(self.hidden, head.mix_bias, cython.sizeof(self.hidden))
        memcpy(self.wishes, head.policy_bias, cython.sizeof(self.wishes))
        for i in range(WIDTH):
            for j in range(HIDDEN):
                self.hidden[j] += self.pool[i] * head.mix[i][j]
        odds = 0
        for j in range(HIDDEN):
            self.hidden[j] = max(self.hidden[j], 0)
            odds += self.hidden[j] * head.value[j]
            for i in range(WIDTH):
                self.wishes[i] += self.hidden[j] * head.policy[j][i]
        return odds

    def _judge_moves(self, colour: int, best: int) -> None:
        """The softmax is over the moves that the search would choose among."""
        threatened = cython.declare(cython.bint[1])
        count = list_candidates(self.board, colour, TWO, self.moves, threatened)
        top, total = -1e9, 0
        for move in range(count):
            spot = cython.address(self.spots[self.moves[move]])
            logit = 0
            for i in range(WIDTH):
                logit += spot.sums[i] * self.wishes[i]
            spot.slope = logit / CEILING
            top = max(top, spot.slope)
        for move in range(count):
            spot = cython.address(self.spots[self.moves[move]])
            spot.slope = expf(max(spot.slope - top, -30))
            total += spot.slope
        self.policy_loss -= logf(self.spots[best].slope / total)
        memset(self.wish_slopes, 0, cython.sizeof(self.wish_slopes))
        for move in range(count):
            spot = cython.address(self.spots[self.moves[move]])
            share = POLICY_SHARE * (spot.slope / total - (self.moves[move] == best)) / CEILING
            spot.slope = share
            for i in range(WIDTH):
                self.wish_slopes[i] += share * spot.sums[i]

    def _teach_head(self, error: float) -> None:
        head, slopes = cython.address(self.weights.head), cython.address(self.slopes.head)
        memset(self.pool_slopes, 0, cython.sizeof(self.pool_slopes))
        for i in range(WIDTH):
            slopes.policy_bias[i] += self.wish_slopes[i]
        for j in range(HIDDEN):
            if self.hidden[j] > 0:
                slopes.value[j] += error * self.hidden[j]
                slope = error * head.value[j]
                for i in range(WIDTH):
                    slopes.policy[j][i] += self.hidden[j] * self.wish_slopes[i]
                    slope += self.wish_slopes[i] * head.policy[j][i]
                slopes.mix_bias[j] += slope
                for i in range(WIDTH):
                    slopes.mix[i][j] += slope * self.pool[i]
                    self.pool_slopes[i] += slope * head.mix[i][j] * POOL_SCALE

    def _teach_rows(self) -> None:
        slopes = cython.declare(cython.float[WIDTH])
        for place in range(self.count):
            spot = cython.address(self.spots[self.cells[place]])
            if not spot.row_count:
                continue
            for i in range(WIDTH):
                slope = self.pool_slopes[i] + spot.slope * self.wishes[i]
                slopes[i] = slope * ((spot.sums[i] > 0) & (spot.sums[i] < CEILING))
            for k in range(spot.row_count):
                row_slopes = self.slopes.rows[spot.rows[k]]
                for i in range(WIDTH):
                    row_slopes[i] += slopes[i]
