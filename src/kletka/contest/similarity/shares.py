"""How much of their code each two sources share. What many authors write counts for little."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

import numpy as np


def find_shares(
    prints: Sequence[Set[int]], authors: Sequence[str], least: float
) -> Iterator[tuple[int, int, float]]:
    """Each two places whose authors differ and whose share is at least `least`, the lower first.

    The shared fingerprints' weight is divided by a mean of the two sources' own, which leans to
    the smaller: so a copy is found inside more code, but a few lines aren't found in everything.
    """
    holders = defaultdict(list)
    for place, own in enumerate(prints):
        for each in own:
            holders[each].append(place)
    everyone = len({*authors})
    weights = {
        each: weight(len({authors[place] for place in places}), everyone)
        for each, places in holders.items()
    }
    sizes = np.array([sum(map(weights.__getitem__, own)) or 1 for own in prints])
    common = {each: np.array(places) for each, places in holders.items() if len(places) > 1}
    for place, own in enumerate(prints):
        if not (shared := [each for each in own if each in common]):
            continue
        lists = [common[each] for each in shared]
        repeated = np.repeat([weights[each] for each in shared], [*map(len, lists)])
        sums = np.bincount(np.concatenate(lists), repeated, len(prints))
        smaller, larger = np.minimum(sizes, sizes[place]), np.maximum(sizes, sizes[place])
        shares = sums / (smaller**0.75 * larger**0.25)
        for other in np.flatnonzero(shares >= least).tolist():
            if other > place and authors[other] != authors[place]:
                yield place, other, round(float(shares[other]), 3)


def weight(authors: int, everyone: int) -> float:
    """Of a fingerprint that so many authors have."""
    return math.log(1 + everyone / authors)
