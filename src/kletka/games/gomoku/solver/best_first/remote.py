"""Shares a best-first search with other machines.

A task is one open position of the likeliest proof. Its machine searches it for a few seconds and
returns the costliest nodes, which join the tree here. If they hold no win, the open positions below
them are the next tasks.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import NamedTuple

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Colour, Rule
from kletka.games.gomoku.solver.best_first import saved
from kletka.games.gomoku.solver.best_first.prover import HOPELESS
from kletka.games.gomoku.solver.best_first.search import BestFirst

TASK_WORK = 4_000_000
TASK_MEGABYTES = 512
LEAST_SHARE = 1 / 500  # of a task's work: a position that has had less may be too easy to send


class RemoteWorkers(NamedTuple):
    executor: Executor
    jobs: Callable[[], int]  # how many tasks it can run at once


def search_task(moves: tuple[Move, ...], rule: Rule, size: int, work: int) -> bytes | None:
    search = BestFirst(Position(moves, rule=rule, size=size), 1, TASK_MEGABYTES, None)
    winner = search.position.turn
    while not search.found and not search.is_hopeless(winner) and search.work < work:
        search.advance(winner, 1000 + search.work / 4)
    return saved.dump(search, search.work * LEAST_SHARE)


class RemoteTasks:
    def __init__(self, search: BestFirst, cluster: RemoteWorkers) -> None:
        self._search, self._cluster = search, cluster
        self._running: dict[int, Future[bytes | None]] = {}  # by the position's key
        self._sent: set[int] = set()

    def exchange(self, winner: Colour) -> None:
        """Takes in the finished tasks, and sends enough new ones to keep the cluster busy."""
        search, position = self._search, self._search.position
        for key, future in list(self._running.items()):
            if future.done():
                del self._running[key]
                if content := future.result():
                    saved.merge(search, content, of_same_position=False)
                    search.make_room()
        search.replay.begin(winner, search.tree.strategies)
        wanted = 2 * self._cluster.jobs() - len(self._running)
        found = self._open_positions(winner, position.turn, tuple(position.moves), set())
        for _, key, moves in sorted(found, reverse=True)[: max(wanted, 0)]:
            self._sent.add(key)
            self._running[key] = self._cluster.executor.submit(
                search_task, moves, position.rule, position.size, TASK_WORK
            )

    def cancel(self) -> None:
        for future in self._running.values():
            future.cancel()

    def _open_positions(
        self, winner: Colour, mover: Colour, moves: tuple[Move, ...], seen: set[int]
    ) -> Iterator[tuple[float, int, tuple[Move, ...]]]:
        """Each one's work so far, its key and its moves."""
        search, key = self._search, self._search.replay.key()
        cells = search.replay.five_cells(mover.other)[:1]
        if not cells and mover is winner and not any(moves):
            cells = [search.board.cell(search.position.size // 2, search.position.size // 2)]
        elif not cells:
            win, work, edges = search.tree.describe(key, mover is not winner) or (0, 0, [])
            edges = [edge for edge in edges if not edge["win"] and edge["cost"] < HOPELESS]
            if win or not edges or work < TASK_WORK * LEAST_SHARE or key + mover in seen:
                return
            seen.add(key + mover)
            if mover is not winner:
                cells = [edge["cell"] for edge in edges if not edge["is_delay"]]
            elif work < TASK_WORK and key not in self._sent:
                yield work, key, moves
            elif key not in self._running:
                cells = [min(edges, key=lambda edge: edge["urgency"])["cell"]]
        for cell in cells:
            with search.stone(mover, cell):
                if not search.replay.five_cells(mover.other):
                    after = (*moves, search.move_of(cell))
                    yield from self._open_positions(winner, mover.other, after, seen)
