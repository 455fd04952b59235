"""A best-first search as `solve` runs it: in slices, between which it is saved and shared."""

from collections.abc import Callable
from pathlib import Path

from kletka.errors import MachineError
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Colour
from kletka.games.gomoku.solver.best_first.remote import RemoteTasks, RemoteWorkers
from kletka.games.gomoku.solver.best_first.saved import SearchFile
from kletka.games.gomoku.solver.best_first.search import BestFirst

LONGEST_SLICE = 500_000  # work, about half a second


class Run:
    def __init__(
        self,
        position: Position,
        threads: int,
        megabytes: float,
        poll: Callable[[], bool],
        path: Path | None,
        cluster: RemoteWorkers | None,
    ) -> None:
        try:
            self.search = BestFirst(position, threads, megabytes, poll)
        except (OSError, MemoryError):
            raise MachineError(
                f"this machine can't spare {megabytes:.0f} MB; lower --memory"
            ) from None
        self._file = SearchFile(self.search, path) if path else None
        self._tasks = RemoteTasks(self.search, cluster) if cluster else None

    @property
    def favourite(self) -> Colour:
        """The side whose win looks cheaper to prove. A side that wasn't tried yet comes first."""
        return min(Colour, key=self.search.costs.__getitem__)

    def advance(self, winner: Colour, work_so_far: float) -> None:
        self.search.advance(winner, min(500 + work_so_far / 4, LONGEST_SLICE))
        if self._tasks and winner is self.favourite and not self.search.found:
            self._tasks.exchange(winner)
        if self._file and self.search.found:
            self._file.save()
        elif self._file:
            self._file.save_if_due()

    def close(self) -> None:
        if self._tasks:
            self._tasks.cancel()
        if self._file and not self.search.found:
            self._file.save()
