"""The list of games: who played, how it ended, and in the referee's words why."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kletka.game.outcome import Record
from kletka.report.html.endings import ending
from kletka.report.html.parts import Parts
from kletka.report.html.scores import Seats

# Of the forfeits, and of the other games. Past it the list has every second game, or third...
LIST_LIMIT = 1_000_000
DETAILS_A_PART = 4096
_GAME = np.dtype(
    [
        ("number", np.int32),
        ("first", np.int16),
        ("second", np.int16),
        ("result", np.int8),
        ("reason", np.int8),
        ("forfeit", np.int8),
        ("length", np.int16),
    ]
)


class Listing:
    def __init__(self, count: int, parts: Parts) -> None:
        self._parts, self._stride = parts, -(-count // LIST_LIMIT)
        self._seen = [0, 0]  # games played out, and forfeits
        self._batches = [np.zeros(0, _GAME)]
        self._details: list[dict[str, object]] = []
        self._detail_parts = 0
        self.reasons: dict[str, int] = {}
        self.games = self._batches[0]

    def add(self, records: Sequence[Record], seats: Seats, lengths: Iterable[int]) -> None:
        rows = []
        for record, pair, length in zip(records, seats.tolist(), lengths, strict=True):
            end = record.outcome
            earlier = self._seen[end.forfeit]
            self._seen[end.forfeit] += 1
            if earlier < LIST_LIMIT if end.forfeit else earlier % self._stride == 0:
                reason = self.reasons.setdefault(end.reason, len(self.reasons))
                rows.append((record.number, *pair, end.result, reason, end.forfeit, length))
                self._details.append(ending(end))
                if len(self._details) == DETAILS_A_PART:
                    self._add_details()
        self._batches.append(np.array(rows, _GAME))

    def finish(self) -> None:
        self._add_details()
        self.games, self._batches = np.concatenate(self._batches), []
        steps = [_steps(self.games[name]) for name in ("number", "first", "second")]
        rest = [self.games[name] for name in ("result", "reason", "forfeit", "length")]
        self._parts.add_columns("games", steps + rest)

    def _add_details(self) -> None:
        self._parts.add_json(f"details-{self._detail_parts}", self._details)
        self._details, self._detail_parts = [], self._detail_parts + 1


def _steps(column: NDArray[Any]) -> NDArray[Any]:
    """Each value less the one two places back. As seats alternate, that is mostly 0, 1 or 2."""
    return np.concatenate([column[:2], column[2:] - column[:-2]])
