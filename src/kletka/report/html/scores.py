"""What any game tells of a bot: its points by opponent and by seat, its time and its faults."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kletka.game.outcome import Record

Seats = NDArray[np.int64]  # for each game, its first and second bot

_HALF_POINTS = np.array([[2, 0], [0, 2], [1, 1], [0, 0]], np.uint32)  # by `Result` and seat


class Scores:
    def __init__(self, bots: int) -> None:
        self._met, self._half_points = (np.zeros((bots, bots), np.uint32) for _ in range(2))
        self._seated, self._seat_points = np.zeros((2, bots, 2))
        self._seconds, self._most_seconds, self._most_share = np.zeros((3, bots))
        self._faults: list[Counter[str]] = [Counter() for _ in range(bots)]
        self._first_faults: list[dict[str, int]] = [{} for _ in range(bots)]  # games, by reason
        self.forfeits = 0

    def add(self, records: Sequence[Record], seats: Seats, time_limits: ArrayLike) -> None:
        """`time_limits` are the seconds that each seat had for its game."""
        half_points = _HALF_POINTS[[record.outcome.result.value for record in records]]
        seconds = np.array([record.outcome.seconds for record in records])
        np.add.at(self._met, (seats, seats[:, ::-1]), 1)
        np.add.at(self._half_points, (seats, seats[:, ::-1]), half_points)
        np.add.at(self._seated, (seats, np.arange(2)), 1)
        np.add.at(self._seat_points, (seats, np.arange(2)), half_points / 2)
        np.add.at(self._seconds, seats, seconds)
        np.maximum.at(self._most_seconds, seats, seconds)
        np.maximum.at(self._most_share, seats, seconds / np.asarray(time_limits))
        for game, record in enumerate(records):
            if record.outcome.forfeit:
                self.forfeits += 1
                for bot, fault in zip(seats[game], record.outcome.faults, strict=True):
                    if fault:
                        self._faults[bot][fault.reason] += 1
                        self._first_faults[bot].setdefault(fault.reason, record.number)

    def cross_table(self) -> list[NDArray[np.uint32]]:
        """Row by row, the games of each pair; then the half points that the row took."""
        return [self._met.ravel(), self._half_points.ravel()]

    def profile(self, bot: int) -> dict[str, object]:
        return {
            "gamesBySeat": self._seated[bot].tolist(),
            "pointsBySeat": self._seat_points[bot].tolist(),
            "seconds": round(float(self._seconds[bot]), 4),
            "mostSeconds": round(float(self._most_seconds[bot]), 4),
            "mostShare": round(float(self._most_share[bot]), 4),
            "faults": dict(self._faults[bot].most_common()),
            "firstFaults": self._first_faults[bot],
        }
