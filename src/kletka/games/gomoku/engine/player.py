"""Chooses a move within the limits: deepens one search, while other threads fill its table."""

import math
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from kletka.errors import InputError
from kletka.games.gomoku.engine.levels import Level
from kletka.games.gomoku.engine.limits import LEAST_TABLE, OWN_MEMORY, Limits
from kletka.games.gomoku.engine.network import Weights
from kletka.games.gomoku.engine.scores import plies_to_five
from kletka.games.gomoku.engine.search import Search
from kletka.games.gomoku.engine.table import Table
from kletka.games.gomoku.engine.threads import start_thread
from kletka.games.gomoku.engine.tuning import TUNING

Point = tuple[int, int]
Stones = Mapping[Point, int]  # each one's colour
Scored = list[tuple[int, int]]  # cells with their scores
BLACK, WHITE = 0, 1
# A win is played soon after it is found, but a few more depths often find a shorter one.
DEPTHS_AFTER_VERDICT = 3


class Choice(NamedTuple):
    line: tuple[Point, ...]  # the move, and the play that is expected after it
    score: int
    depth: int
    nodes: int

    @property
    def point(self) -> Point:
        return self.line[0]


@dataclass(frozen=True)
class Question:
    stones: Stones
    colour: int  # to move
    limits: Limits
    asked: float  # by time.monotonic
    stop: Callable[[], bool] | None = None  # is called many times a second
    barred: Collection[Point] = ()  # moves to leave out, unless there is no other


class Player:
    """Serves one size and rule, and remembers its findings from move to move."""

    def __init__(
        self,
        size: int,
        rule: str,
        weights: Weights,
        level: Level,
        seed: int | None = None,
        tuning: Mapping[str, float] = TUNING,
    ) -> None:
        """`seed` decides a lower level's misjudgements."""
        self.size, self.rule, self._weights, self._level = size, rule, weights, level
        self._stones: dict[Point, int] = {}
        self._seed = Random(seed).getrandbits(64)
        self._tuning = tuning
        self._table = Table(1024)
        self._searches = [self._new_search()]

    def choose(self, question: Question) -> Choice:
        *_, (choice,) = self.think(question)
        return choice

    def think(self, question: Question, count: int | None = None) -> Iterator[list[Choice]]:
        """Yields the best moves at first sight, after each depth, and as they stand at the end.

        Without a `count` it looks for one move to play, and so doesn't search the block of a four.
        """
        empty_cells = self.size**2 - len(question.stones)
        if not empty_cells:
            raise InputError("the board is full")
        enough, most = question.limits.seconds(empty_cells)
        self._equip(question.limits, most)
        return self._think(question, count, question.asked + enough, question.asked + most)

    def ponder(self, question: Question, stop: Callable[[], bool]) -> None:
        """Searches with the last move's table and threads, and without its clock."""
        for _ in self._think(replace(question, stop=stop, barred=()), 1, math.inf, math.inf):
            if stop():
                return

    def _think(
        self, question: Question, count: int | None, enough: float, deadline: float
    ) -> Iterator[list[Choice]]:
        colour, main = question.colour, self._searches[0]
        self._arrange(question.stones)
        for search in self._searches:
            search.deadline = deadline
            search.most_nodes = question.limits.nodes() // len(self._searches)
            moves = search.begin(colour)
        main.poll = question.stop
        barred = {main.board.cell(*point) for point in question.barred}
        moves = [move for move in moves if move[0] not in barred] or moves
        if not moves or (count is None and not question.stones):
            yield [self._any_move(colour)]
            return
        best = moves[: count or 1]
        yield self._choices(colour, best, 0)
        is_settled = all(plies_to_five(score) for _, score in best)
        if is_settled or (count is None and main.must_block(colour)):
            return
        deepest = min(question.limits.depth(), self._level.depth)
        cells = [cell for cell, _ in moves]
        with _helping(self._searches[1:], colour, cells, best[0], deepest):
            for depth, found in _deepen(main, colour, cells, best, deepest):
                yield self._choices(colour, found, depth)
                if time.monotonic() >= enough:
                    return

    def is_quiet(self, question: Question, point: Point) -> bool:
        """Whether a move on this empty point is legal, and makes less than a four."""
        self._arrange(question.stones)
        search = self._searches[0]
        return search.is_quiet(question.colour, search.board.cell(*point))

    def fouls(self, stones: Stones) -> list[Point]:
        """The empty points that are forbidden to black."""
        self._arrange(stones)
        board = self._searches[0].board
        empty = [(x, y) for x in range(self.size) for y in range(self.size) if (x, y) not in stones]
        return [point for point in empty if board.is_forbidden(BLACK, board.cell(*point))]

    def _choices(self, colour: int, moves: Scored, depth: int) -> list[Choice]:
        main, nodes = self._searches[0], sum(search.nodes for search in self._searches)
        lines = [map(main.board.coordinates, main.line(colour, cell, depth)) for cell, _ in moves]
        scores = [score for _, score in moves]
        return [
            Choice(tuple(line), score, depth, nodes)
            for line, score in zip(lines, scores, strict=True)
        ]

    def _new_search(self) -> Search:
        search = Search(self.size, self.rule, self._weights, self._table)
        search.tuning = self._tuning
        search.sight, search.noise, search.seed = self._level.sight, self._level.noise, self._seed
        for point, colour in self._stones.items():
            search.place(colour, search.board.cell(*point))
        return search

    def _arrange(self, stones: Stones) -> None:
        for search in self._searches:
            for point, colour in self._stones.items() - stones.items():
                search.remove(colour, search.board.cell(*point))
            for point, colour in stones.items() - self._stones.items():
                search.place(colour, search.board.cell(*point))
        self._stones = dict(stones)

    def _equip(self, limits: Limits, seconds: float) -> None:
        size = limits.table_bytes(seconds)
        if not size:
            raise InputError(f"max_memory must be at least {OWN_MEMORY + LEAST_TABLE} bytes")
        # As a match's clock runs down the table may stay large, so long as memory allows.
        if not size <= self._table.size <= limits.table_bytes(math.inf):
            self._table.resize(size)
        self._table.grow_older()
        del self._searches[limits.threads() :]
        self._searches += [self._new_search() for _ in range(len(self._searches), limits.threads())]

    def _any_move(self, colour: int) -> Choice:
        """For an empty board, or a game past saving: the most central move, legal if any is."""
        search, middle = self._searches[0], self.size // 2
        points = [(x, y) for x in range(self.size) for y in range(self.size)]
        point = min(
            (point for point in points if point not in self._stones),
            key=lambda point: (
                search.board.is_forbidden(colour, search.board.cell(*point)),
                (point[0] - middle) ** 2 + (point[1] - middle) ** 2,
            ),
        )
        return Choice((point,), search.score_without_moves(colour), 0, 0)


def _deepen(
    search: Search, colour: int, cells: list[int], best: Scored, deepest: int
) -> Iterator[tuple[int, Scored]]:
    """Finds as many of `cells` as `best` holds. Yields them with the last finished depth."""
    verdicts = 0
    for depth in range(1, deepest + 1):
        found: dict[int, int] = {}
        for _ in best:
            first, guess = next(move for move in best if move[0] not in found)
            others = [cell for cell in cells if cell != first and cell not in found]
            is_finished = search.deepen(colour, depth, [first, *others], guess)
            found[search.move] = search.best_score
            if not is_finished:
                break
        # If time ran out, the moves that were not reached keep their scores from the last depth.
        kept = [move for move in best if move[0] not in found][: len(best) - len(found)]
        best = sorted([*found.items(), *kept], key=lambda move: -move[1])
        yield depth - (not is_finished), best
        verdicts = verdicts + 1 if all(plies_to_five(score) for _, score in best) else 0
        if not is_finished or verdicts > DEPTHS_AFTER_VERDICT:
            return


@contextmanager
def _helping(
    helpers: list[Search], colour: int, cells: list[int], best: tuple[int, int], deepest: int
) -> Iterator[None]:
    threads = [
        start_thread(list, _deepen(search, colour, cells, [best], deepest)) for search in helpers
    ]
    try:
        yield
    finally:
        for search in helpers:
            search.stopped = True
        for thread in filter(None, threads):
            thread.join()
