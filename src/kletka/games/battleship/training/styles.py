"""The ways of placing ships that the champion expects, and fitting a `Style` to each."""

import numpy as np

from kletka.games.battleship.training.random_fleets import placed_fleets, uniform_fleets
from kletka.games.battleship.training.simulator import LONG_SHIPS, Simulator
from kletka.games.battleship.training.tables import SLOTS, STYLE_SIZE, Floats, Ints

# In the order of `STYLE_NAMES`. The first style, "anywhere", takes all fleets as equally likely.
PRIORS = (0.40, 0.22, 0.16, 0.18, 0.04)
PLACERS = ((1.5, 0, -0.5, 0), (0.6, 0, -1, 0), (0.1, 0, 8, 0), (0.1, 0, -4, 0))


def fit_styles(simulator: Simulator, fleets_each: int) -> Floats:
    samples = [uniform_fleets(simulator, fleets_each)]
    samples += [placed_fleets(simulator, placer, fleets_each, 30) for placer in PLACERS]
    styles = np.stack([fit_style(simulator, fleets) for fleets in samples])
    styles[:, 0] = np.log(PRIORS)
    return np.round(100 * styles)


def fit_style(simulator: Simulator, fleets: Ints) -> Floats:
    """The likeliest style for these fleets' long ships, found in a random order.

    Iterative scaling: each slot's weight, and that of shared rim, moves until the style expects as
    much of it as the fleets have.
    """
    ships = simulator.rng.permuted(fleets[:, :LONG_SHIPS], axis=1)
    footprints = simulator.footprint[ships]
    covered = ((footprints.cumsum(axis=1) - footprints) > 0).astype(np.float32)
    style = np.zeros(STYLE_SIZE, np.float32)
    seen = np.bincount(simulator.slot[ships.ravel()], minlength=SLOTS)
    seen_shared = (covered * simulator.rim[ships]).sum()

    choices = []
    for decks in (2, 3, 4):
        placements = np.flatnonzero(simulator.length == decks)
        before = covered[simulator.length[ships] == decks]
        admitted = before @ simulator.decks[placements].T == 0
        choices.append((simulator.slot[placements], admitted, before @ simulator.rim[placements].T))

    for _ in range(25):
        expected, expected_shared, spread = np.zeros(SLOTS), 0.0, 0.0
        for slots, admitted, shared in choices:
            chance = admitted * np.exp(style[2:][slots] + style[1] * shared)
            chance /= chance.sum(axis=1, keepdims=True)
            expected += np.bincount(slots, chance.sum(axis=0), SLOTS)
            expected_shared += (chance * shared).sum()
            spread += (chance * shared**2).sum()
        style[1] += (seen_shared - expected_shared) / spread
        # One more of each keeps every placement possible.
        style[2:] += np.log((seen + 1) / (expected + 1))
    return style
