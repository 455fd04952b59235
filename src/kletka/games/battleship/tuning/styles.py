"""The kinds of placer that the champion expects, and the fit of a `Style` to a placer's fleets."""

import numpy as np

from kletka.games.battleship.tuning.firing_range import LONG_SHIPS, FiringRange
from kletka.games.battleship.tuning.placers import placed_fleets, uniform_fleets
from kletka.games.battleship.tuning.tables import SLOTS, STYLE_SIZE, Floats, Ints

# In the order of `STYLE_NAMES`. The first style, "anywhere", takes all fleets as equally likely.
PRIORS = (0.40, 0.22, 0.16, 0.18, 0.04)
PLACERS = ((1.5, 0, -0.5, 0), (0.6, 0, -1, 0), (0.1, 0, 8, 0), (0.1, 0, -4, 0))


def fit_styles(firing_range: FiringRange, fleets_each: int) -> Floats:
    samples = [uniform_fleets(firing_range, fleets_each)]
    samples += [placed_fleets(firing_range, placer, fleets_each, 30) for placer in PLACERS]
    styles = np.stack([fit_style(firing_range, fleets) for fleets in samples])
    styles[:, 0] = np.log(PRIORS)
    return np.round(100 * styles)


def fit_style(firing_range: FiringRange, fleets: Ints, rounds: int = 25) -> Floats:
    """The likeliest style for these fleets' long ships, met in a random order.

    Iterative scaling: each slot's weight, and that of shared rim, moves until the style expects as
    much of it as the fleets have.
    """
    ships = firing_range.rng.permuted(fleets[:, :LONG_SHIPS], axis=1)
    footprints = firing_range.footprint[ships]
    covered = ((footprints.cumsum(axis=1) - footprints) > 0).astype(np.float32)
    style = np.zeros(STYLE_SIZE, np.float32)
    seen = np.bincount(firing_range.slot[ships.ravel()], minlength=SLOTS)
    seen_shared = (covered * firing_range.rim[ships]).sum()

    choices = []
    for decks in (2, 3, 4):
        berths = np.flatnonzero(firing_range.length == decks)
        before = covered[firing_range.length[ships] == decks]
        admitted = before @ firing_range.decks[berths].T == 0
        choices.append((firing_range.slot[berths], admitted, before @ firing_range.rim[berths].T))

    for _ in range(rounds):
        expected, expected_shared, spread = np.zeros(SLOTS), 0.0, 0.0
        for slots, admitted, shared in choices:
            chance = admitted * np.exp(style[2:][slots] + style[1] * shared)
            chance /= chance.sum(axis=1, keepdims=True)
            expected += np.bincount(slots, chance.sum(axis=0), SLOTS)
            expected_shared += (chance * shared).sum()
            spread += (chance * shared**2).sum()
        style[1] += (seen_shared - expected_shared) / spread
        # One more of each keeps every berth possible.
        style[2:] += np.log((seen + 1) / (expected + 1))
    return style
