"""The manager's lines. A thread reads them, so that a stop is seen while the engine thinks."""

from collections.abc import Iterable, Iterator
from queue import Queue

from kletka.games.gomoku.engine.threads import start_thread

STOPS = ("STOP", "YXSTOP")
MOST_WAITING = 10_000  # lines; past this the manager waits


class Inbox:
    def __init__(self, lines: Iterable[str]) -> None:
        self._source = filter(None, map(str.strip, lines))
        self._waiting: Queue[str] = Queue(MOST_WAITING)  # an empty line ends them
        self._stops_read = self._stops_taken = 0
        self._lines = iter(self._waiting.get, "") if start_thread(self._read) else self._source

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = next(self._lines)
        self._stops_taken += line.upper() in STOPS
        return line

    def holds_stop(self) -> bool:
        return self._stops_read > self._stops_taken

    def is_idle(self) -> bool:
        """Whether it is known that no line waits."""
        return self._lines is not self._source and self._waiting.empty()

    def _read(self) -> None:
        try:
            for line in self._source:
                self._stops_read += line.upper() in STOPS
                self._waiting.put(line)
        finally:
            self._waiting.put("")
