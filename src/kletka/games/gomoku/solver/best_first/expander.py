# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Makes the node of the board's position, in which neither side has a four, and reads it back.

A node of the winner's lists the network's favourite moves. A node of the loser's starts with a pass
and a few likely defences. Once the pass is beaten it is made again, complete: with the cells that
could spoil that win, less their mirror images. The result lasts until the next call.
"""

from typing import Any

import cython
from cython.cimports.libc.math import expf, powf
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kletka.games.gomoku.layout import FOUR, THREE, TWO, Cells, fill
    from kletka.games.gomoku.shapes import best_shape, makes_two_fours
    from kletka.games.gomoku.solver.best_first.guide import Guide
    from kletka.games.gomoku.solver.best_first.nodes import (
        DEFENDING,
        Answers,
        Edge,
        Node,
        Settings,
        move_of,
        symmetry_of,
        with_symmetry,
    )
    from kletka.games.gomoku.solver.best_first.replay import Replay
    from kletka.games.gomoku.solver.best_first.symmetries import (
        composed,
        image,
        symmetries_of,
        to_first_image,
    )

MOST_ATTACKS = cython.declare(cython.int, 16)
MOST_DOUBT = cython.declare(cython.float, 1000)  # the best move's prior over the last one's
FIRST_DEFENCES = cython.declare(cython.int, 6)


class Expander:
    guide: Guide
    replay: Replay
    settings: Settings
    node: Node
    answers: Answers
    moves: list[int]
    priors: list[float]

    def __init__(self, guide: Guide, replay: Replay, settings: Any) -> None:
        self.guide, self.replay, self.settings = guide, replay, settings
        self.board = self.replay.board

    def estimate(self, mover: int) -> float:
        self.replay.count(3)
        odds = self.guide.value(mover)
        if mover == self.replay.winner:
            exponent = self.settings.attack_base - self.settings.slope * odds
        else:
            exponent = self.settings.defence_base + self.settings.slope * odds
        cost: float = self.settings.least_cost + expf(min(exponent, 40))
        return cost

    def _begin(self, mover: int, cells: Cells) -> int:
        """Empties the node, lists the legal ones of these moves, and returns their number."""
        self.replay.count(4)
        self.node.key = self.replay.key() ^ (DEFENDING if mover == self.replay.loser else 0)
        self.node.win, self.node.count, self.node.work, self.node.is_complete = 0, 0, 0, False
        self.node.cost = self.estimate(mover)
        count = 0
        for i in range(self.board.spell(cells, self.moves)):
            if not self.board.is_forbidden(mover, self.moves[i]):
                self.moves[count] = self.moves[i]
                count += 1
        self.guide.policy(mover, self.moves, count, self.priors)
        return count

    def _add_edge(self, cell: int, weight: float, cost: float) -> Edge:
        edge: Edge = cython.address(self.node.edges[self.node.count])
        memset(edge, 0, cython.sizeof(Edge))
        edge.cell, edge.weight, edge.cost = cell, weight, cost
        self.node.count += 1
        return edge

    def _likeliest(self, count: int) -> int:
        best = 0
        for i in range(count):
            if self.priors[i] > self.priors[best]:
                best = i
        return best

    def attacks(self, hint: int) -> Node:
        winner, loser = self.replay.winner, self.replay.loser
        least = TWO
        for i in range(self.board.find(loser, FOUR, self.moves)):
            cell = self.moves[i]
            if makes_two_fours(self.board, loser, cell) and not self.board.is_forbidden(
                loser, cell
            ):
                least = FOUR  # only a four or a block meets that threat
        cells = cython.declare(Cells)
        fill(cython.address(cells), False)
        self.board.collect(winner, least, cython.address(cells))
        self.board.collect(loser, max(least, THREE), cython.address(cells))
        count = self._begin(winner, cython.address(cells))
        for i in range(count):
            if self.moves[i] == move_of(hint):
                self.priors[i] += self.settings.hint_prior
        best = self.priors[self._likeliest(count)]
        for _ in range(min(count, MOST_ATTACKS)):
            i = self._likeliest(count)
            if self.priors[i] * MOST_DOUBT < best:
                break
            doubt = best / self.priors[i]
            self.rate_attack(
                self._add_edge(
                    self.moves[i],
                    powf(doubt, self.settings.prior_power),
                    self.node.cost * powf(doubt, self.settings.untried_power),
                )
            )
            self.priors[i] = -1
        node: Node = cython.address(self.node)
        return node

    def rate_attack(self, edge: Edge) -> None:
        work = edge.work + self.settings.first_work
        edge.urgency = edge.cost * edge.weight * powf(work, self.settings.attack_work_power)

    def defences(self, old: Node, otherwise: int, hint: int) -> Node:
        """`otherwise` is the win after a pass, or 0. Null if the search is stopped meanwhile."""
        winner, loser = self.replay.winner, self.replay.loser
        cells = cython.declare(Cells)
        symmetries = 0
        if otherwise:
            if not self.replay.step(otherwise, 0, 0):
                return cython.cast(cython.pointer(Node), 0)  # type: ignore[no-any-return]
            cells = self.replay.near
            symmetries = self._usable_symmetries()
        else:
            fill(cython.address(cells), False)
            self.board.collect(winner, TWO, cython.address(cells))
            self.board.collect(loser, THREE, cython.address(cells))
        count = self._begin(loser, cython.address(cells))
        self.node.work, self.node.is_complete = old.work if old else 0, otherwise != 0
        cost = self.node.cost * self.settings.pass_share + self.settings.quiet_cost
        edge = self._add_edge(0, 1, cost / self.settings.pass_weight)
        edge.win, edge.hint = otherwise, self.replay.strategies.after(hint, 0)
        self.rate_defence(edge)
        size = self.replay.strategies.size(otherwise)
        for k in range(count if otherwise else min(count, FIRST_DEFENCES)):
            i = k if otherwise else self._likeliest(count)
            cell = self.moves[i]
            if self._mirror(cell, symmetries):
                continue
            edge = self._add_edge(cell, self.priors[i], self.node.cost * self.priors[i] + size)
            edge.is_delay = best_shape(self.board, loser, cell) >= FOUR
            edge.hint = self.replay.strategies.after(hint, cell)
            self.rate_defence(edge)
            self.priors[i] = -1
            for j in range(old.count if old else 0):
                if old.edges[j].cell == cell:
                    self.node.edges[self.node.count - 1] = old.edges[j]
                    edge.is_busy = False
        node: Node = cython.address(self.node)
        return node

    def rate_defence(self, edge: Edge) -> None:
        edge.urgency = powf(edge.work + self.settings.first_work, -self.settings.defence_work_power)

    def _usable_symmetries(self) -> int:
        """Call it after a replay of the pass. A turned step's zone is the whole board."""
        zone = self.board.spell(cython.address(self.replay.near), self.moves)
        return symmetries_of(self.board) if zone == self.board.empty_count else 0

    def _mirror(self, cell: int, symmetries: int) -> int:
        """The symmetry that takes a defence to the one that stands for it, or 0."""
        if not symmetries or best_shape(self.board, self.replay.loser, cell) >= FOUR:
            return 0
        return to_first_image(self.board, cell, symmetries)

    def list_answers(self, node: Node) -> Answers:
        """Of a complete node. Delays are left out, and so is all that the pass's win answers."""
        answers: Answers = cython.address(self.answers)
        otherwise = node.edges[0].win
        answers.count, answers.otherwise, answers.size = 0, otherwise, 0
        for i in range(1, node.count):
            edge = cython.address(node.edges[i])
            if not edge.is_delay and edge.win != otherwise:
                answers.listed[answers.count] = edge.win | edge.cell
                answers.count += 1
        if 8 * node.count < self.board.empty_count or not self.replay.step(otherwise, 0, 0):
            return answers
        symmetries = self._usable_symmetries()
        for k in range(self.board.empty_count if symmetries else 0):
            cell = self.moves[k]
            symmetry = self._mirror(cell, symmetries)
            for i in range(1, node.count if symmetry else 0):
                if node.edges[i].cell == image(self.board, cell, symmetry):
                    win = node.edges[i].win
                    both = composed(self.board, symmetry, symmetry_of(win))
                    answers.listed[answers.count] = with_symmetry(win, both) | cell
                    answers.count += 1
        return answers
