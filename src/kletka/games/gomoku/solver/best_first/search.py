"""The best-first search of one position, for either side: its threads and their shared memory."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from kletka.games.gomoku.board import Board
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.proof import Proof
from kletka.games.gomoku.rules import Cell, Colour, Rule
from kletka.games.gomoku.solver.best_first.cache import ReplayCache
from kletka.games.gomoku.solver.best_first.compact_export import compact_steps
from kletka.games.gomoku.solver.best_first.export import Exporter
from kletka.games.gomoku.solver.best_first.guide import Guide
from kletka.games.gomoku.solver.best_first.prover import HOPELESS, Prover
from kletka.games.gomoku.solver.best_first.replay import Replay
from kletka.games.gomoku.solver.best_first.tree import Tree

# Shares of the memory. The rest is for indexes, and for the copy that makes room.
NODES, STRATEGIES, CACHE = 0.28, 0.16, 0.12
WORTH_SHARING = 20_000  # work; starting the other threads costs more than a shorter search
LARGEST_VERSION_1 = 100_000  # positions; a freestyle proof that plays more is written as version 2


class Found(NamedTuple):
    winner: Colour
    step: int
    plies: int
    size: float  # the positions that a replay of it visits


class BestFirst:
    def __init__(
        self, position: Position, threads: int, megabytes: float, poll: Callable[[], bool] | None
    ) -> None:
        self.position, self._poll = position, poll
        self._bytes = megabytes * 2**20
        self.tree = self._new_tree()
        boards = [Board(position.size, position.rule) for _ in range(threads)]
        self.cache = ReplayCache(int(CACHE * self._bytes), boards[0].words)
        self._provers = [self._new_prover(board) for board in boards]
        self.board, self.replay = boards[0], self._provers[0].replay
        self.costs = dict.fromkeys(Colour, 0.0)  # by winner, the work that is likely still needed
        self.found: Found | None = None
        self.other_work = 0  # of earlier runs and other machines

    def _new_tree(self) -> Tree:
        return Tree(int(NODES * self._bytes), int(STRATEGIES * self._bytes))

    def _new_prover(self, board: Board) -> Prover:
        guide = Guide(board)
        for ply, move in enumerate(self.position.moves):
            if move is not None:
                guide.place(ply % 2, board.cell(*move))
        return Prover(guide, Replay(board, self.cache))

    @property
    def work(self) -> int:
        return self.other_work + sum(prover.replay.work for prover in self._provers)

    def is_hopeless(self, winner: Colour) -> bool:
        """No move is left to try, or what is proved so far fills the memory."""
        return self.costs[winner] >= HOPELESS

    def advance(self, winner: Colour, budget: float) -> None:
        """Searches for about this much work on each thread. The side to move must have no four."""
        leader, *others = self._provers if budget >= WORTH_SHARING else self._provers[:1]
        for prover in (leader, *others):
            prover.replay.stopped = False
        self.replay.poll = self._poll

        def search(prover: Prover, budget: float) -> int:
            try:
                return prover.run(self.tree, winner, self.position.turn is winner, budget)
            finally:
                for each in (leader, *others):
                    each.replay.stopped = True

        with ThreadPoolExecutor(len(others) or 1) as pool:
            futures = [pool.submit(search, prover, HOPELESS) for prover in others]
            step = max([search(leader, budget), *(future.result() for future in futures)])
        if self.replay.error:
            raise self.replay.error
        self.replay.poll, self.replay.stopped = None, False
        self.costs[winner] = leader.cost
        if step:
            self.found = Found(winner, step, *self.replay.whole(step))
        else:
            self.make_room()

    def make_room(self) -> None:
        self.cache.grow()
        pools = self.tree.pool, self.tree.strategies.pool
        for pool in pools:
            pool.grow()
        if any(pool.is_full for pool in pools):
            if smaller := self.costliest_part(500):
                self.tree = smaller
                self.replay.begin(self.replay.winner, smaller.strategies)
            else:
                self.costs = dict.fromkeys(Colour, HOPELESS)

    def costliest_part(self, least_work: float) -> Tree | None:
        """A copy of the nodes that had this much work, or more if they take half the memory."""
        while True:
            tree = self._new_tree()
            pools = tree.pool, tree.strategies.pool
            for pool in pools:
                pool.capacity //= 2
            if tree.adopt(self.tree, least_work):
                for pool in pools:
                    pool.capacity *= 2
                return tree
            least_work = 4 * least_work + 1
            if least_work > self.work / 4:
                return None

    @contextmanager
    def stone(self, colour: Colour, cell: int) -> Iterator[None]:
        """For a look at the tree between searches. Cell 0 is a pass."""
        if cell:
            self.board.place(colour, cell)
        try:
            yield
        finally:
            if cell:
                self.board.remove(cell)

    def move_of(self, cell: int) -> Move:
        return Cell(*self.board.coordinates(cell)) if cell else None

    def answered(self, winner: Colour) -> tuple[Move, int, int]:
        """The winner's likeliest move, if it is to move; its refuted defences, and all of them."""
        self.replay.begin(winner, self.tree.strategies)
        cell = 0
        if self.position.turn is winner:
            node = self.tree.describe(self.replay.key(), False)
            edges = node[2] if node else []
            centre = self.board.cell(self.position.size // 2, self.position.size // 2)
            cell = max(edges, key=lambda edge: edge["work"])["cell"] if edges else centre
            if not self.board.is_empty(cell):
                return None, 0, 0
        with self.stone(winner, cell):
            node = self.tree.describe(self.replay.key(), True)
        edges = node[2] if node else []
        if not edges or not edges[0]["win"]:  # they are all listed only once a pass is refuted
            return None, 0, 0
        real = [edge for edge in edges[1:] if not edge["is_delay"]]
        return self.move_of(cell), sum(bool(edge["win"]) for edge in real), len(real)

    def line(self, found: Found) -> tuple[Move, ...]:
        self.replay.begin(found.winner, self.tree.strategies)
        return tuple(Exporter(self.replay).line(found.step))

    def proof(self, found: Found) -> Proof:
        self.replay.begin(found.winner, self.tree.strategies)
        claim = self.position.copy(), found.winner, found.plies
        if self.position.rule is Rule.FREESTYLE and found.size > LARGEST_VERSION_1:
            return Proof(*claim, compact_steps(self.board, self.tree.strategies, found.step), 2)
        return Proof(*claim, Exporter(self.replay).steps(found.step))
