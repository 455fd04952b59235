# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Many games of self-play at once, each of which asks the teacher about one position a step."""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.kletka.games.gomoku.training.records import (
    MOST_SAMPLES,
    UNDECIDED,
    Opinion,
    Planes,
    between,
    blend,
    certain,
    lead,
    seen_by,
    uniform,
)
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdlib import free, malloc

if not cython.compiled:
    from kletka.games.gomoku.layout import FIRST
    from kletka.games.gomoku.training.state import State
    from kletka.games.gomoku.training.tree import Tree

# The share of a position's target that comes from how the game went on: TD(λ).
HINDSIGHT = cython.declare(cython.float, 0.75)


class Game:
    """One game after another on one board. `count` positions have been searched in this one."""

    played: list[int]  # the stones in each of them
    planes: Planes
    targets: Opinion
    tolerance: float  # the chance that the opening is played however uneven it is

    def __init__(self, size: int, rule: str, seed: int) -> None:
        self.state = State(size, rule)
        self.tree = Tree(self.state, seed ^ 0x5DEECE66D5DEECE6)
        self.random = seed
        self.count = self.finished = 0
        planes = malloc(MOST_SAMPLES * cython.sizeof(Planes))
        targets = malloc(MOST_SAMPLES * cython.sizeof(Opinion))
        self.planes = cython.cast(cython.pointer(Planes), planes)
        self.targets = cython.cast(cython.pointer(Opinion), targets)
        if not planes or not targets:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.planes)
        free(self.targets)

    def advance(self, opinion: Opinion, planes: Planes, budget: int, strays: float) -> None:
        """Takes the opinion of `planes`, and writes the next position there."""
        random = cython.address(self.random)
        if not self.tree.size:
            unevenness = lead(opinion.chances) ** 2 / 0.15
            if not self.count and uniform(random) > self.tolerance + expf(-unevenness):
                self.begin(planes, budget)
                return
            self.planes[self.count], self.played[self.count] = planes[0], self.state.played
        self.tree.expand(opinion)
        if self.tree.descend():
            self.state.describe(planes)
            return
        move = self.tree.conclude(self.targets + self.count)
        chances = self.targets[self.count].chances
        self.count += 1
        if uniform(random) < strays:
            last = min(self.tree.nodes[0].count, 8) - 1
            move = self.tree.nodes[0].edges[between(random, 0, last)].cell
        outcome = self.state.play(move)
        # Most of a drawn game teaches little.
        is_dull = chances.draw > 0.85 and uniform(random) < 0.2
        if outcome != UNDECIDED or is_dull or self.count == MOST_SAMPLES:
            self._finish(outcome)
            self.begin(planes, budget)
        else:
            self.tree.plant(budget)
            self.state.describe(planes)

    def begin(self, planes: Planes, budget: int) -> None:
        if not (self.count and uniform(cython.address(self.random)) < 0.4 and self._branch()):
            while not self._open():
                pass
        self.count = 0
        self.tree.plant(budget)
        self.state.describe(planes)

    def _finish(self, outcome: int) -> None:
        """Blends each search's verdict with the later ones, back from the end."""
        colour = self.played[self.count - 1] & 1
        later = self.targets[self.count - 1].chances
        if outcome != UNDECIDED:
            later = certain(outcome, colour)
        for i in range(self.count - 1, -1, -1):
            later = seen_by(later, self.played[i] & 1 == colour)
            colour = self.played[i] & 1
            later = blend(self.targets[i].chances, later, HINDSIGHT)
            self.targets[i].chances = later
        self.finished = self.count

    def _open(self) -> bool:
        """Scatters a few stones around a point, as tournaments' openings do."""
        random, size = cython.address(self.random), self.state.board.size
        self.state.take_back(0)
        centre = self.state.board.cell(between(random, 0, size - 1), between(random, 0, size - 1))
        reach = size if uniform(random) < 0.1 else between(random, 2, 5)
        stones = between(random, 1, 10)
        self.tolerance = 0.01
        if uniform(random) < 0.15:
            # As people begin, although the centre is far better for black.
            self.state.play(self.state.board.cell(size // 2, size // 2))
            centre, stones = self.state.cells[0], between(random, 0, 4)
            reach = size // 2 if stones == 1 else 2
            self.tolerance = 0.06
        for _ in range(stones):  # noqa: SIM110
            if not self._play_near(centre, reach):
                return False
        return True

    def _branch(self) -> bool:
        """Goes back into the last game and plays at random, as a search so often does."""
        random = cython.address(self.random)
        self.state.take_back(self.played[between(random, 0, self.count - 1)])
        self.tolerance = 0.5
        for _ in range(between(random, 1, 3)):
            recent = between(random, max(0, self.state.played - 6), self.state.played - 1)
            if not self._play_near(self.state.cells[recent], 2):
                return False
        return True

    def _play_near(self, centre: int, reach: int) -> bool:
        """Returns whether it found a move, and the game goes on."""
        random, last = cython.address(self.random), self.state.board.size - 1
        x = (centre - FIRST) % self.state.board.stride
        y = (centre - FIRST) // self.state.board.stride
        for _ in range(10):
            cell = self.state.board.cell(
                between(random, max(0, x - reach), min(last, x + reach)),
                between(random, max(0, y - reach), min(last, y + reach)),
            )
            colour = self.state.played & 1
            if self.state.board.is_empty(cell) and not self.state.board.is_forbidden(colour, cell):
                goes_on: bool = self.state.play(cell) == UNDECIDED
                return goes_on
        return False


class Games:
    """One thread's games. Row i of `planes` is game i's question, and of `opinions` its answer."""

    games: list[Game]
    addresses: list[Any]  # of the games, for use without the GIL

    def __init__(self, games: Sequence[Game], planes: Any, opinions: Any) -> None:
        questions = cython.declare(cython.uchar[:, :, ::1], planes)
        answers = cython.declare(cython.float[:, ::1], opinions)
        self.games, self.count, self.arrays = list(games), len(games), (planes, opinions)
        sizes = self.count * cython.sizeof(Planes), self.count * cython.sizeof(Opinion)
        if not 0 < self.count <= 4096 or (planes.nbytes, opinions.nbytes) != sizes:
            raise ValueError("the arrays don't fit the games")
        self.planes = cython.cast(cython.pointer(Planes), cython.address(questions[0, 0, 0]))
        self.opinions = cython.cast(cython.pointer(Opinion), cython.address(answers[0, 0]))
        self.finished_planes, self.finished_targets = bytearray(), bytearray()
        for i in range(self.count):
            self.addresses[i] = cython.cast(cython.p_void, self.games[i])
            cython.cast(Game, self.addresses[i]).begin(self.planes + i, 2)

    def advance(self, budget: int, strays: float) -> None:
        """A move gets `budget` opinions, and the share `strays` of the moves aren't the best."""
        opinions, share = cython.cast(cython.int, budget), cython.cast(cython.float, strays)
        with cython.nogil:
            for i in range(self.count):
                cython.cast(Game, self.addresses[i]).advance(
                    self.opinions + i, self.planes + i, opinions, share
                )
        for i in range(self.count):
            self._collect(i)

    def take_samples(self) -> tuple[bytearray, bytearray]:
        """The planes and the targets from the games that have ended since the last call."""
        samples = self.finished_planes, self.finished_targets
        self.finished_planes, self.finished_targets = bytearray(), bytearray()
        return samples

    def _collect(self, place: int) -> None:
        game = self.games[place]
        if game.finished:
            planes = cython.cast(cython.p_char, game.planes)
            targets = cython.cast(cython.p_char, game.targets)
            self.finished_planes += planes[: game.finished * cython.sizeof(Planes)]
            self.finished_targets += targets[: game.finished * cython.sizeof(Opinion)]
            game.finished = 0
