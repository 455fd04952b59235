"""Pairs the places of a table, preferring near ones: greedily, then by Edmonds' blossom algorithm.

`partners` gives each place's partner, or FREE. Of the many largest matchings, a resumed tournament
needs the very one that it had before, so the order in which places are tried must never change.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

FREE = -1

MayMeet = Callable[[int, int], bool]


def pair_greedily(partners: list[int], places: Iterable[int], may_meet: MayMeet) -> None:
    for place in places:
        if partners[place] == FREE:
            for other in _by_nearness(place, len(partners)):
                if partners[other] == FREE and may_meet(place, other):
                    partners[place], partners[other] = other, place
                    break


def maximise(partners: list[int], may_meet: MayMeet) -> None:
    """Changes partners until as many places as possible have one."""
    for place, partner in enumerate(partners):
        if partner == FREE:
            _Search(partners, may_meet).augment(place)


def _by_nearness(place: int, size: int) -> Iterator[int]:
    for distance in range(1, size):
        if place + distance < size:
            yield place + distance
        if place >= distance:
            yield place - distance


class _Search:
    """A search for an augmenting path: a chain of changed partners that pairs two more places.

    It grows a tree whose levels alternate between possible and current pairs, and shrinks each odd
    cycle that it finds to the cycle's base. Near places are tried first, so chains stay local.
    """

    def __init__(self, partners: list[int], may_meet: MayMeet) -> None:
        self._partners, self._may_meet = partners, may_meet
        self._came_from, self._base = [FREE] * len(partners), list(range(len(partners)))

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
                elif came_from[other] == FREE:
                    came_from[other] = place
                    if partners[other] == FREE:
                        self._change_partners(other)
                        return
                    joined = [partners[other]]
                else:
                    continue
                outer.update(joined)
                waiting.extend(joined)

    def _bases_above(self, place: int) -> Iterator[int]:
        while self._partners[place := self._base[place]] != FREE:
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
        while place != FREE:
            partner = self._came_from[place]
            abandoned = self._partners[partner]
            self._partners[place], self._partners[partner] = partner, place
            place = abandoned
