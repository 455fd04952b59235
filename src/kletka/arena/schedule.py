"""Who plays whom, in what order, and with which seeds."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, islice

from kletka.game.bots import Bot


@dataclass(frozen=True)
class Fixture:
    number: int
    bots: tuple[Bot, Bot]
    meeting: int  # how many games this pair has before this one

    def seeds(self, tournament_seed: int) -> tuple[int, int]:
        """Two halves of a hash, so neither tells the other. Other entrants don't change them."""
        key = json.dumps([tournament_seed, self.bots[0].name, self.bots[1].name, self.meeting])
        digest = hashlib.blake2b(key.encode(), digest_size=8).digest()
        return int.from_bytes(digest[:4]) >> 1, int.from_bytes(digest[4:]) >> 1


def fixtures(bots: Sequence[Bot], games: int, *, gauntlet: bool = False) -> Iterator[Fixture]:
    """Each pair's games in a row, with the first move passing back and forth.

    Everyone meets everyone or, in a gauntlet, only the first bot.
    """
    numbers = count(1)
    for (i, one), (j, other) in islice(
        combinations(enumerate(bots), 2), pair_count(len(bots), gauntlet)
    ):
        for meeting in range(games):
            # With an odd number of games, the extra first move is shared out evenly.
            swapped = (meeting + games % 2 * (i + j + 1)) % 2
            yield Fixture(next(numbers), (other, one) if swapped else (one, other), meeting)


def round_fixtures(
    bots: Sequence[Bot], games: int, pairs: Iterable[tuple[int, int, int]], start: int
) -> Iterator[Fixture]:
    """For pairs as `Swiss` gives them, numbered from `start`."""
    numbers = count(start)
    for one, other, before in pairs:
        for game in range(games):
            first, second = (other, one) if game % 2 else (one, other)
            yield Fixture(next(numbers), (bots[first], bots[second]), before + game)


def pair_count(bots: int, gauntlet: bool) -> int:
    return bots - 1 if gauntlet else bots * (bots - 1) // 2
