"""A sequential test of which of two bots is the stronger, counting pairs of games.

The two games of a pair share an opening, so they aren't independent; a pair's score of 0 to 4
half-points is. The ratio is the generalised one: each hypothesis gets the distribution of pair
scores that is likeliest among all with its mean.

A pair that repeats an earlier one move for move is no new evidence, and is not counted.
"""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

from kletka.arena.store import Store
from kletka.game.outcome import Outcome, Record

ERROR_RATE = 0.05  # of each kind
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
REPEAT_LIMIT = 10  # pairs in a row; games that coincide by chance seldom make so long a run

_SCORES = (0, 0.25, 0.5, 0.75, 1)
_UNSEEN = 1e-3  # a score that hasn't come up yet still can


@dataclass
class Sprt:
    elo0: float
    elo1: float
    pairs: list[int] = field(default_factory=lambda: [0] * len(_SCORES))
    ratio: float = 0

    def add(self, half_points: int) -> None:
        self.pairs[half_points] += 1
        counts = [count or _UNSEEN for count in self.pairs]
        self.ratio = _log_likelihood(counts, self.elo1) - _log_likelihood(counts, self.elo0)

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        return "H1" if self.ratio >= BOUND else "H0" if self.ratio <= -BOUND else None


class StoredSprt(Sprt):
    """The test over a store's games. It takes them in schedule order, so --jobs changes nothing.

    `has_moves` tells from a transcript whether either bot moved.
    """

    def __init__(self, store: Store, has_moves: Callable[[bytes], bool]) -> None:
        elo0, elo1 = store.settings["sprt"].split()[0].split(",")  # as in "0,10 for vasya"
        super().__init__(float(elo0), float(elo1))
        self._store, self._has_moves = store, has_moves
        self._seen: set[bytes] = set()
        self._repeats_in_a_row = 0
        self.repeats = 0

    @property
    def games_read(self) -> int:
        return 2 * (sum(self.pairs) + self.repeats)

    @property
    def is_repeating(self) -> bool:
        return self._repeats_in_a_row >= REPEAT_LIMIT

    @property
    def is_over(self) -> bool:
        return self.accepted is not None or self.is_repeating

    def read(self) -> None:
        """Takes further pairs, until the test is over or a game is missing."""
        while not self.is_over:
            one, other = (self._store.record(self.games_read + n) for n in (1, 2))
            if one is None or other is None:
                return
            self._take(one, other)

    def as_json(self) -> dict[str, object]:
        return {**asdict(self), "accepted": self.accepted, "repeats": self.repeats}

    def _take(self, *pair: Record) -> None:
        if self._is_repeat([record.outcome for record in pair]):
            self.repeats += 1
            self._repeats_in_a_row += 1
        else:
            half_points = {self._store.names[0]: 2, None: 1}
            self.add(sum(half_points.get(record.winner, 0) for record in pair))
            self._repeats_in_a_row = 0

    def _is_repeat(self, pair: list[Outcome]) -> bool:
        # Forfeits before any move all look alike, but each is a failure of its own.
        if not any(self._has_moves(game.transcript) for game in pair):
            return False
        games = [(game.result, game.transcript) for game in pair]
        digest = hashlib.blake2b(repr(games).encode(), digest_size=16).digest()
        is_repeat = digest in self._seen
        self._seen.add(digest)
        return is_repeat


def _log_likelihood(counts: Sequence[float], elo: float) -> float:
    """Up to a constant. The best chances are `frequency / (1 + tilt * gap)`, for one `tilt`."""
    mean = 1 / (1 + 10 ** (-elo / 400))
    weighted = [(count, score - mean) for count, score in zip(counts, _SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        if sum([count * gap / (1 + tilt * gap) for count, gap in weighted]) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(count * math.log(1 + tilt * gap) for count, gap in weighted)
