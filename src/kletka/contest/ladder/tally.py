"""The results of a ladder's pairs, and from them who plays next. Bots are numbered from 0.

The next batch belongs to the bot whose games have taken the least time so far, and begins with its
pairs that have taken least. So a slow bot gets its share of time, and not of games. But quick
bots that have not yet met come first, since a receipt waits for that.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

GAMES_A_BOT, GAMES_A_PAIR = 2000, 80
SECONDS_A_BOT, SECONDS_A_PAIR = 60, 2  # but every pair has its first two games
OPPONENTS = 200  # in a larger field each bot meets about so many
BATCH_SECONDS = 0.3
_BATCH_GAMES, _GAMES_IN_A_ROW = 200, 8
_PLACING_GAMES, _PLACING_SECONDS = 20, 2  # either gives a bot its place
_UNKNOWN_SECONDS = BATCH_SECONDS / 2  # a game of a bot that has had none is taken to last so long

Flags = NDArray[np.bool_]


class Meeting(NamedTuple):
    """A game to be played. `one` has the lower number, and starts the even meetings."""

    one: int
    other: int
    number: int


@dataclass(frozen=True)
class Batch:
    bot: int
    meetings: list[Meeting]
    is_urgent: bool  # the quick first games of a new bot


class Tally:
    def __init__(self, serials: Sequence[int]) -> None:
        """`serials` are numbers that the bots keep whoever comes or goes."""
        size = self.size = len(serials)
        # Row by column: the pair's games and draws, and the row's wins and forfeits.
        self.games, self.draws, self.wins, self.forfeits = np.zeros((4, size, size), np.int64)
        self.seconds = np.zeros((size, size))  # by the wall
        self.is_stopped: Flags = np.zeros(size, bool)  # it keeps running out of time
        self._meets = _who_meets(serials)
        opponents = min(max(size - 1, 1), OPPONENTS)
        self._most_games = min(2 * -(-GAMES_A_BOT // (2 * opponents)), GAMES_A_PAIR)
        self._most_seconds = min(SECONDS_A_BOT / opponents, SECONDS_A_PAIR)

    def waiting(self) -> Flags:
        """The pairs that have games to play."""
        has_room = (self.games < self._most_games) & (self.seconds < self._most_seconds)
        return np.asarray(self._active() & ((self.games < 2) | (self.games % 2 == 1) | has_room))

    def has_met_all(self) -> Flags:
        return np.asarray(~(self._active() & (self.games < 2)).any(axis=1))

    def is_placed(self) -> Flags:
        games, seconds = self.games.sum(axis=1), self.seconds.sum(axis=1)
        has_enough = (games >= _PLACING_GAMES) | ((games >= 2) & (seconds >= _PLACING_SECONDS))
        return np.asarray(has_enough | ~self.waiting().any(axis=1))

    def next_batch(
        self, busy_pairs: Collection[tuple[int, int]], busy_bots: Collection[int], only_urgent: bool
    ) -> Batch | None:
        """A pair is in one batch at a time, and so is a bot that has no place yet."""
        free, is_placed, costs = self.waiting(), self.is_placed(), self._game_seconds()
        for one, other in busy_pairs:
            free[one, other] = free[other, one] = False
        for bot in busy_bots:
            if not is_placed[bot]:
                free[bot] = free[:, bot] = False
        pair_costs, is_unmet = np.where(free, costs[:, None] + costs, np.inf), self.games < 2
        cheapest = pair_costs.min(axis=1, initial=np.inf)
        can_wait = np.asarray(~(is_unmet & (pair_costs <= BATCH_SECONDS)).any(axis=1))
        is_urgent = ~is_placed & (cheapest <= 2 * BATCH_SECONDS)
        if not (candidates := np.flatnonzero(is_urgent if only_urgent else free.any(axis=1))).size:
            return None
        spent = self.seconds.sum(axis=1)
        bot = int(min(candidates, key=lambda each: (is_placed[each], can_wait[each], spent[each])))
        opponents = np.flatnonzero(free[bot])
        meetings: list[Meeting] = []
        order = np.where(is_unmet[bot], 0, self.seconds[bot]) + costs
        for other in opponents[np.argsort(order[opponents], kind="stable")]:
            may_be_slow = costs[other] > BATCH_SECONDS or not spent[other]
            if len(meetings) >= _BATCH_GAMES or (meetings and may_be_slow):
                break
            if not (is_urgent[bot] and costs[bot] + costs[other] > 2 * BATCH_SECONDS):
                meetings += self._next_meetings(*sorted((bot, int(other))))
        return Batch(bot, meetings, bool(is_urgent[bot]))

    def _next_meetings(self, one: int, other: int) -> list[Meeting]:
        played = int(self.games[one, other])
        has_time = self.seconds[one, other] < self._most_seconds
        more = min(played, _GAMES_IN_A_ROW, self._most_games - played) if has_time else 0
        end = played + max(more, 1)
        return [Meeting(one, other, number) for number in range(played, end + end % 2)]

    def _active(self) -> Flags:
        return self._meets & ~self.is_stopped & ~self.is_stopped[:, None]

    def _game_seconds(self) -> NDArray[np.float64]:
        """For each bot, a game with its quickest opponent: no more than that is its own doing."""
        means = np.where(self.games > 0, self.seconds / np.maximum(self.games, 1), np.inf)
        least = means.min(axis=1, initial=np.inf)
        return np.where(np.isfinite(least), least, _UNKNOWN_SECONDS)


def _who_meets(serials: Sequence[int]) -> Flags:
    """By a hash of the pair, so that a newcomer changes few of the others' opponents."""
    keys = np.array(serials, np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    keys ^= keys >> np.uint64(29)
    lot = ((keys[:, None] + keys) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(40)) / 2**24
    return np.asarray((lot * (len(keys) - 1) < OPPONENTS) & ~np.eye(len(keys), dtype=bool))
