"""Fits the ranking's weights to the solver's own wins.

Starting from zero, each round plays quick games with the weights so far, solves their endings, and
fits a softmax over each position's moves. The attacker's has one more outcome: that no move wins.
Every search is limited by nodes, so a run gives the same games each time.
"""

import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from kletka.games.gomoku.board import Board
from kletka.games.gomoku.solver import weights
from kletka.games.gomoku.solver.choices import Chooser, Mode
from kletka.games.gomoku.solver.memory import Memory
from kletka.games.gomoku.solver.ranking import Ranking, feature_count, set_weights
from kletka.games.gomoku.solver.search import Search

ROUNDS = ((100, 3_000), (300, 5_000), (600, 10_000), (2400, 50_000))  # games, nodes an ending
FAILURE_WEIGHT = 0.3
PENALTY = 3.0
OPEN_THREE, FOUR, FIVE = 8, 10, 13  # as in layout.pxd, which Python can't import

Vector = NDArray[np.float64]


@dataclass
class Examples:
    """For one role: each position's moves as lists of features, and how right each one is."""

    features: list[NDArray[np.int32]] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    targets: list[float] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)

    def add(self, moves: list[list[int]], targets: list[float]) -> None:
        self.starts.append(len(self.targets))
        self.features.append(np.array([f for move in moves for f in move], np.int32))
        self.lengths += map(len, moves)
        self.targets += targets

    def fit(self) -> Vector:
        features = np.concatenate(self.features)
        rows = sparse.csr_matrix(
            (np.ones(len(features)), features, np.cumsum([0, *self.lengths])),
            shape=(len(self.lengths), feature_count()),
        )
        targets = np.array(self.targets)
        sizes = np.diff([*self.starts, len(targets)])
        importance = np.add.reduceat(targets, self.starts)
        # Scaling rare features up lets the optimiser converge in few steps.
        scale = 1 / np.sqrt(0.02 * np.bincount(features, minlength=feature_count()) + PENALTY)

        def loss(scaled: Vector) -> tuple[float, Vector]:
            values = scaled * scale
            scores = rows @ values
            odds = np.exp(np.minimum(scores, 80))
            totals = np.add.reduceat(odds, self.starts)
            misfit = importance @ np.log(totals) - targets @ scores
            slope = rows.T @ (odds * np.repeat(importance / totals, sizes) - targets)
            return misfit + PENALTY * values @ values / 2, (slope + PENALTY * values) * scale

        start = np.zeros(feature_count())
        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80})
        return np.asarray(np.round(best.x * scale, 2))


class Game:
    def __init__(self, seed: int, model: list[Vector], examples: list[Examples]) -> None:
        self.rng, self.model, self.examples = random.Random(seed), model, examples
        self.board = Board(15, "renju" if seed % 3 == 0 else "freestyle")
        self.memory = Memory(1 << 28, self.board.words)
        self.search = Search(self.board, self.memory, None)
        self.chooser, self.ranking = Chooser(self.board), Ranking(self.board)
        self.moves: list[int] = []
        self.root = 225  # a search doesn't know the moves before its root
        self.studied: set[int] = set()

    @property
    def turn(self) -> int:
        return len(self.moves) % 2

    def push(self, cell: int) -> None:
        self.board.place(self.turn, cell)
        self.moves.append(cell)

    def pop(self, count: int = 1) -> None:
        for _ in range(count):
            self.board.remove(self.moves.pop())

    def shape(self, colour: int, cell: int) -> int:
        return max(self.board.shape(colour, direction, cell) for direction in range(4))

    def describe(self, cells: list[int], defending: bool) -> list[list[int]]:
        recent = [*reversed(self.moves[self.root :]), 0, 0, 0, 0][:4]
        return self.ranking.describe(self.turn, cells, defending, recent)

    def odds(self, cells: list[int], defending: bool) -> list[float]:
        return [np.exp(self.model[defending][f].sum()) for f in self.describe(cells, defending)]

    def candidates(self, defending: bool) -> list[int]:
        cells = self.chooser.candidates(self.turn ^ defending, defending)
        return [cell for cell in cells if not self.board.is_forbidden(self.turn, cell)]

    def win(self, nodes: int) -> int:
        last_node = self.search.nodes + nodes
        self.memory.grow(last_node)
        for doublings in range(2, 50, 2):
            self.memory.stopped = False
            plies, left = 9 + 2 * round(0.75 * doublings), last_node - self.search.nodes
            win = self.search.run(self.turn, True, Mode.LIKELY, plies, 2**doublings, 0, left, False)
            if win or self.memory.stopped:
                return win
        return 0

    def play(self) -> bool:
        """Plays until the side to move has a quick win, or in vain."""
        left, bottom = self.rng.randint(0, 8), self.rng.randint(0, 8)
        for place in self.rng.sample(range(49), self.rng.randint(3, 6)):
            self.push(self.board.cell(left + place % 7, bottom + place // 7))
        while len(self.moves) < 90 and (choices := self.choices()):
            for cell in choices:
                self.push(cell)
                if not self.win(100):
                    break
                self.pop()
            else:
                self.push(choices[0])
                return True
        return False

    def choices(self) -> list[int]:
        """Moves that both attack and defend. Like a good player, it saves its threats."""
        cells = sorted({*self.candidates(False), *self.candidates(True)})
        liking = {}
        for cell, attack, defence in zip(
            cells, self.odds(cells, False), self.odds(cells, True), strict=True
        ):
            shape = self.shape(self.turn, cell)
            thrift = 0.003 if shape >= FOUR else 0.1 if shape >= OPEN_THREE else 1
            urgency = 1e30 if self.shape(1 - self.turn, cell) == FIVE else 1
            liking[cell] = (
                attack**0.5 * defence * thrift * urgency * self.rng.lognormvariate(0, 0.7)
            )
        return sorted(cells, key=liking.__getitem__, reverse=True)[:6]

    def learn_from_ending(self, nodes: int) -> None:
        """Goes back through the game for as long as the win can be found."""
        while len(self.moves) > 4 and (win := self.win(nodes)):
            self.root, self.studied = len(self.moves), set()
            for _ in range(3):
                self.study_line(win)
            self.pop(2)

    def study_line(self, win: int) -> None:
        step = self.memory.open(win)
        if step is None:
            return
        move, answers, _ = step
        cells = self.candidates(False)
        is_forced = self.shape(1 - self.turn, move) == FIVE
        if move in cells and not is_forced and self.board.key not in self.studied:
            self.studied.add(self.board.key)
            targets = [float(cell == move) for cell in cells]
            self.examples[False].add([*self.describe(cells, False), []], [*targets, 0])
            self.study_mistake(cells, 2)
        real = [a for a in answers if len(answers) == 1 or self.shape(1 - self.turn, a[0]) < FOUR]
        if real:
            cell, after = self.rng.choice(real)
            self.push(move)
            self.push(cell)
            self.study_line(after)
            self.pop(2)

    def study_mistake(self, cells: list[int], depth: int) -> None:
        """Tries a plausible attack, to learn which defences hold and what a dead end looks like."""
        [move] = self.rng.choices(cells, [odds**0.7 for odds in self.odds(cells, False)])
        is_four = self.shape(self.turn, move) >= FOUR
        self.push(move)
        defences = [
            c
            for c in self.candidates(True)
            if (
                self.shape(1 - self.turn, c) == FIVE if is_four else self.shape(self.turn, c) < FOUR
            )
        ]
        noisy = [odds * self.rng.lognormvariate(0, 1) for odds in self.odds(defences, True)]
        defences = [cell for _, cell in sorted(zip(noisy, defences, strict=True), reverse=True)[:8]]
        holding = [cell for cell in defences if self.holds(cell)]
        if 0 < len(holding) < len(defences):
            targets = [(cell in holding) / len(holding) for cell in defences]
            self.examples[True].add(self.describe(defences, True), targets)
        if holding:
            self.push(holding[0])
            if self.shape(1 - self.turn, holding[0]) < FOUR and (cells := self.candidates(False)):
                targets = [0.0] * len(cells)
                self.examples[False].add(
                    [*self.describe(cells, False), []], [*targets, FAILURE_WEIGHT]
                )
                if depth > 1:
                    self.study_mistake(cells, depth - 1)
            self.pop()
        self.pop()

    def holds(self, cell: int) -> bool:
        self.push(cell)
        win = self.win(200)
        self.pop()
        return not win


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m kletka.gomoku.training.solver_ranking", description=__doc__
    )
    parser.add_argument("file", type=Path, help="gets the weights, as solver/weights.txt has them")
    path = parser.parse_args().file
    model = [np.zeros(feature_count())] * 2
    for number, (games, nodes) in enumerate(ROUNDS):
        set_weights(model[0].tolist(), model[1].tolist())
        examples = [Examples(), Examples()]
        for seed in range(100_000 * number, 100_000 * number + games):
            game = Game(seed, model, examples)
            if game.play():
                game.learn_from_ending(nodes)
        model = [role.fit() for role in examples]
        print(
            f"round {number + 1}: {[len(role.starts) for role in examples]} positions", flush=True
        )
    weights.save(path, model[0].tolist(), model[1].tolist())


if __name__ == "__main__":
    main()
