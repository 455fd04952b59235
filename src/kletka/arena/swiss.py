"""Swiss pairing: in each round a bot meets one with a like score that it hasn't met yet.

A half-played round is paired again when its tournament resumes, so the pairs for a given seed and
history must stay the same from release to release.
"""

import hashlib
import json
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from kletka.arena.game import Result

_FREE = -1


class Swiss:
    """Bots are known by their places in `names`."""

    def __init__(self, names: Sequence[str], games: int, seed: int) -> None:
        self._games = games
        self._lots = [hashlib.sha256(json.dumps([seed, name]).encode()).digest() for name in names]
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
        table = sorted(range(size), key=lambda bot: (-self._half_points[bot], self._lots[bot]))

        # In an odd field, the bye goes to whoever is paired with the place after the last.
        def is_new(one: int, other: int) -> bool:
            if size in (one, other):
                return self.byes[table[min(one, other)]] == fewest
            return table[other] not in self._met[table[one]]

        partners = [_FREE] * (size + size % 2)
        if size % 2:
            _pair_greedily(partners, [size], is_new)
        _pair_greedily(partners, range(size), is_new)
        for place in range(size):
            if partners[place] == _FREE:
                _Search(partners, is_new).augment(place)
        _pair_greedily(partners, range(size), lambda one, other: True)  # rematches can't be helped
        for place, partner in enumerate(partners):
            if place < partner < size:
                one, other = sorted(
                    (table[place], table[partner]), key=self._first_moves.__getitem__
                )
                yield one, other, self._met[one][other]


def _by_nearness(place: int, size: int) -> Iterator[int]:
    for distance in range(1, size):
        if place + distance < size:
            yield place + distance
        if place >= distance:
            yield place - distance


def _pair_greedily(
    partners: list[int], places: Iterable[int], may_meet: Callable[[int, int], bool]
) -> None:
    for place in places:
        if partners[place] == _FREE:
            for other in _by_nearness(place, len(partners)):
                if partners[other] == _FREE and may_meet(place, other):
                    partners[place], partners[other] = other, place
                    break


class _Search:
    """Edmonds' search for a chain of changed partners that pairs two more places.

    It grows a tree whose levels alternate between possible and present pairs, and shrinks each odd
    cycle that it finds to the cycle's base. Near places are tried first, so chains stay local.
    """

    def __init__(self, partners: list[int], may_meet: Callable[[int, int], bool]) -> None:
        self._partners, self._may_meet = partners, may_meet
        self._came_from, self._base = [_FREE] * len(partners), list(range(len(partners)))

    def augment(self, root: int) -> None:
        partners, came_from, base = self._partners, self._came_from, self._base
        waiting, outer = deque([root]), {root}
        while waiting:
            place = waiting.popleft()
            for other in _by_nearness(place, len(partners)):
                if base[place] == base[other] or not self._may_meet(place, other):
                    continue
                if other in outer:
                    joined = [inner for inner in self._shrink(place, other) if inner not in outer]
                elif came_from[other] == _FREE:
                    came_from[other] = place
                    if partners[other] == _FREE:
                        self._change_partners(other)
                        return
                    joined = [partners[other]]
                else:
                    continue
                outer.update(joined)
                waiting.extend(joined)

    def _bases_above(self, place: int) -> Iterator[int]:
        while self._partners[place := self._base[place]] != _FREE:
            yield place
            place = self._came_from[self._partners[place]]
        yield place

    def _shrink(self, one: int, other: int) -> list[int]:
        above = set(self._bases_above(one))
        top = next(base for base in self._bases_above(other) if base in above)
        cycle = set()
        for place, across in ((one, other), (other, one)):
            while self._base[place] != top:
                partner = self._partners[place]
                cycle |= {self._base[place], self._base[partner]}
                self._came_from[place] = across
                place, across = self._came_from[partner], partner
        members = [place for place, base in enumerate(self._base) if base in cycle]
        for place in members:
            self._base[place] = top
        return members

    def _change_partners(self, place: int) -> None:
        while place != _FREE:
            partner = self._came_from[place]
            abandoned = self._partners[partner]
            self._partners[place], self._partners[partner] = partner, place
            place = abandoned


def round_numbers(bots: int, games: int, rounds: int) -> list[range]:
    """The numbers of each round's games."""
    size = bots // 2 * games
    return [range(1 + size * number, 1 + size * (number + 1)) for number in range(rounds)]
