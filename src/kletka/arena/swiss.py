"""Swiss pairing: in each round a bot meets one with a similar score that it hasn't met yet.

A half-played round is paired again when its tournament resumes, so the pairs for a given seed and
history must stay the same from release to release.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from kletka.arena.matching import FREE, maximise, pair_greedily
from kletka.game.result import Result


class Swiss:
    """Bots are known by their places in `names`."""

    def __init__(self, names: Sequence[str], games: int, seed: int) -> None:
        self._games = games
        self._hash = [hashlib.sha256(json.dumps([seed, name]).encode()).digest() for name in names]
        self._half_points, self._first_moves = [0] * len(names), [0] * len(names)
        self._met: list[Counter[int]] = [Counter() for _ in names]  # games with each opponent
        self.byes = [0] * len(names)

    def add_round(self, results: Iterable[tuple[int, int, int, bool]]) -> None:
        """Takes all of a round's games, as `Store.results` gives them."""
        resting = set(range(len(self.byes)))
        for first, second, result, _ in results:
            self._first_moves[first] += 1
            for side, (bot, opponent) in enumerate(((first, second), (second, first))):
                self._half_points[bot] += 2 if result == side else result == Result.DRAW
                self._met[bot][opponent] += 1
                resting.discard(bot)
        for bot in resting:
            self.byes[bot] += 1
            self._half_points[bot] += 2 * self._games

    def pairs(self) -> Iterator[tuple[int, int, int]]:
        """The next round, leaders first: who starts, the other, and their games so far."""
        size, fewest = len(self.byes), min(self.byes)
        table = sorted(range(size), key=lambda bot: (-self._half_points[bot], self._hash[bot]))

        # In an odd field, the bye goes to whoever is paired with the place after the last.
        def is_new(one: int, other: int) -> bool:
            if size in (one, other):
                return self.byes[table[min(one, other)]] == fewest
            return table[other] not in self._met[table[one]]

        partners = [FREE] * (size + size % 2)
        if size % 2:
            pair_greedily(partners, [size], is_new)
        pair_greedily(partners, range(size), is_new)
        maximise(partners, is_new)
        pair_greedily(partners, range(size), lambda one, other: True)  # unavoidable rematches
        for place, partner in enumerate(partners):
            if place < partner < size:
                one, other = sorted(
                    (table[place], table[partner]), key=self._first_moves.__getitem__
                )
                yield one, other, self._met[one][other]


def round_numbers(bots: int, games: int, rounds: int) -> list[range]:
    """The numbers of each round's games."""
    size = bots // 2 * games
    return [range(1 + size * number, 1 + size * (number + 1)) for number in range(rounds)]
