"""Chooses a move within the limits: deepens one search, while other threads fill its table."""

import math
import threading
import time
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from kletka.errors import InputError
from kletka.games.gomoku.engine.levels import Level
from kletka.games.gomoku.engine.limits import LEAST_TABLE, MEGABYTE, OWN_MEMORY, Limits
from kletka.games.gomoku.engine.search import Search, plies_to_five
from kletka.games.gomoku.engine.table import Table

Point = tuple[int, int]
BLACK, WHITE = 0, 1
# A win is played soon after it is found, but a few more depths often find a shorter one.
DEPTHS_AFTER_VERDICT = 3


class Choice(NamedTuple):
    point: Point
    score: int
    depth: int
    nodes: int


class Player:
    """Serves one size and rule, and remembers its findings from move to move."""

    def __init__(
        self, size: int, rule: str, weights: bytes, level: Level, seed: int | None = None
    ) -> None:
        """`seed` decides a lower level's misjudgements."""
        self.size, self.rule, self._weights, self._level = size, rule, weights, level
        self._stones: dict[Point, int] = {}
        self._seed = Random(seed).getrandbits(64)
        self._table = Table(1024)
        self._searches = [self._new_search()]

    def choose(
        self, stones: Mapping[Point, int], colour: int, limits: Limits, asked: float
    ) -> Choice:
        """`stones` gives each stone's colour, and `asked` is by `time.monotonic`."""
        empty_cells = self.size**2 - len(stones)
        if not empty_cells:
            raise InputError("the board is full")
        enough, most = limits.seconds(empty_cells)
        self._arrange(stones)
        self._equip(limits, most)
        main, *helpers = self._searches
        for search in self._searches:
            search.deadline = asked + most
            search.most_nodes = (
                limits.max_node // len(self._searches) if limits.max_node > 0 else 1 << 62
            )
        depth = 0
        if main.begin(colour):
            deepest = (
                min(limits.max_depth, self._level.depth)
                if limits.max_depth > 0
                else self._level.depth
            )
            threads = [_start_helper(search, colour, deepest) for search in helpers]
            try:
                depth = _deepen(main, colour, deepest, asked + enough)
            finally:
                for search in helpers:
                    search.stopped = True
                for thread in filter(None, threads):
                    thread.join()
        point = main.board.coordinates(main.move) if main.move else self._any_point(colour)
        nodes = sum(search.nodes for search in self._searches) if depth else main.nodes
        return Choice(point, main.best_score, depth, nodes)

    def _new_search(self) -> Search:
        search = Search(self.size, self.rule, self._weights, self._table)
        search.sight, search.noise, search.seed = self._level.sight, self._level.noise, self._seed
        for point, colour in self._stones.items():
            search.place(colour, search.board.cell(*point))
        return search

    def _arrange(self, stones: Mapping[Point, int]) -> None:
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

    def _any_point(self, colour: int) -> Point:
        """For an empty board, or a game past saving: the most central move, legal if any is."""
        board, middle = self._searches[0].board, self.size // 2
        points = [(x, y) for x in range(self.size) for y in range(self.size)]
        return min(
            (point for point in points if point not in self._stones),
            key=lambda point: (
                board.is_forbidden(colour, board.cell(*point)),
                (point[0] - middle) ** 2 + (point[1] - middle) ** 2,
            ),
        )


def _deepen(search: Search, colour: int, deepest: int, enough: float) -> int:
    """Returns the last depth that it finished."""
    verdicts = 0
    for depth in range(1, deepest + 1):
        if not search.deepen(colour, depth):
            return depth - 1
        verdicts = verdicts + 1 if plies_to_five(search.best_score) else 0
        if verdicts > DEPTHS_AFTER_VERDICT or time.monotonic() >= enough:
            return depth
    return deepest


def _start_helper(search: Search, colour: int, deepest: int) -> threading.Thread | None:
    search.begin(colour)
    thread = threading.Thread(target=_deepen, args=(search, colour, deepest, search.deadline))
    usual = threading.stack_size(MEGABYTE)
    try:
        thread.start()
    except RuntimeError:  # the system allows no more threads
        return None
    finally:
        threading.stack_size(usual)
    return thread
