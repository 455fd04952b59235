"""What a report asks of a game. A bundled game's folder has it as `report.REPORT`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from kletka.arena.store import Store
from kletka.game.outcome import Record
from kletka.report.html.scores import Seats

Replay = dict[str, object]


class Statistics(Protocol):
    """What the games say of each bot, for its page. Bots are numbered as in the store."""

    def add(self, records: Sequence[Record], seats: Seats) -> None: ...

    def profile(self, bot: int) -> dict[str, object]: ...


class GameReport(ABC):
    static: Path  # the folder with its `main.js` and `style.css`
    shown_settings: tuple[str, ...] = ()  # those of its own that its script is told

    @abstractmethod
    def length(self, record: Record) -> int:
        """In moves."""

    @abstractmethod
    def replays(self, records: Iterable[Record], seat: int | None = None) -> Iterator[Replay]:
        """What its script needs to show each game. With `seat`, only what that player knew."""

    @abstractmethod
    def statistics(self, bots: int, settings: Mapping[str, Any]) -> Statistics: ...

    def time_limits(self, store: Store, records: Sequence[Record]) -> list[list[float]]:
        """The seconds that each seat had for each game."""
        return [[store.settings.get("time") or math.inf] * 2] * len(records)
