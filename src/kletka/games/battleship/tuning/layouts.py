"""Layouts of ships: listing the tight ones, mirroring them, and spelling them."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from kletka.errors import InputError
from kletka.games.battleship.rules import FLEET, SIZE, cell_name
from kletka.games.battleship.tuning.firing_range import (
    BERTHS,
    LONG_SHIPS,
    NOWHERE,
    SHIPS,
    FiringRange,
)
from kletka.games.battleship.tuning.tables import Ints


@cache
def tight_layouts(firing_range: FiringRange, open_water: int) -> Ints:
    """Every layout that leaves so much open water, but only one of each set of mirror images."""
    decks, footprint, length = firing_range.decks, firing_range.footprint, firing_range.length
    layouts = np.unique(_images(firing_range).min(axis=0)[:-1][length == FLEET[0]])[:, None]
    for ship in range(1, LONG_SHIPS):
        berths = np.flatnonzero(length == FLEET[ship])
        most_covered = SIZE * SIZE - open_water - sum(FLEET[ship + 1 : LONG_SHIPS])
        grown = []
        for part in np.array_split(layouts, len(layouts) // 5000 + 1):
            free = (footprint[part].sum(axis=1) == 0).astype(np.float32)
            covered = SIZE * SIZE - free.sum(axis=1, keepdims=True) + free @ footprint[berths].T
            fits = (free @ decks[berths].T == FLEET[ship]) & (covered <= most_covered)
            if FLEET[ship] == FLEET[ship - 1]:
                fits &= berths > part[:, -1:]
            rows, columns = np.nonzero(fits)
            grown.append(np.column_stack([part[rows], berths[columns]]))
        layouts = np.concatenate(grown)
    layouts = np.pad(layouts, [(0, 0), (0, SHIPS - LONG_SHIPS)], constant_values=NOWHERE)
    return distinct(firing_range, layouts.astype(np.int32))


def distinct(firing_range: FiringRange, layouts: Ints) -> Ints:
    """One of each set of layouts that are mirror images."""
    codes = np.random.default_rng(0).integers(2**59, size=BERTHS + 1)
    _, first = np.unique(codes[images(firing_range, layouts)].sum(axis=2).min(axis=1), True)
    return layouts[np.sort(first)]


def images(firing_range: FiringRange, layouts: Ints) -> Ints:
    """For each layout, its eight mirror images."""
    return np.ascontiguousarray(_images(firing_range)[:, layouts].swapaxes(0, 1))


def parse(firing_range: FiringRange, texts: Iterable[str]) -> Ints:
    berths: list[int] = np.flatnonzero(firing_range.length).tolist()
    numbers = {(_berth_name(firing_range, b), firing_range.length[b]): b for b in berths}
    layouts = []
    for text in texts:
        ships = [numbers.get(name, NOWHERE) for name in zip(text.split(), FLEET, strict=False)]
        decks = firing_range.decks[ships].sum(axis=0)
        touching = (firing_range.footprint[ships] @ decks).sum() != sum(FLEET[: len(ships)])
        if touching or len(ships) < LONG_SHIPS or len(text) != 4 * len(ships) - 1:
            raise InputError(f'"{text}" is not a legal layout')
        layouts.append(ships + [NOWHERE] * (SHIPS - len(ships)))
    if not layouts:
        raise InputError("LAYOUTS is empty")
    return np.array(layouts, np.int32)


@cache
def _images(firing_range: FiringRange) -> Ints:
    """For each of the field's eight symmetries, where it takes each berth."""
    grids = firing_range.decks.reshape(-1, SIZE, SIZE)
    number = {grid.tobytes(): berth for berth, grid in enumerate(grids)}
    number[grids[NOWHERE].tobytes()] = NOWHERE
    turned = [
        np.rot90(each, turns, (1, 2)) for each in (grids, grids[:, ::-1]) for turns in range(4)
    ]
    return np.array([[number[grid.tobytes()] for grid in each] for each in turned], np.int32)


def spell(firing_range: FiringRange, ships: Ints) -> str:
    return " ".join(_berth_name(firing_range, berth) for berth in ships if berth != NOWHERE)


def _berth_name(firing_range: FiringRange, berth: int) -> str:
    decks = np.flatnonzero(firing_range.decks[berth])
    return cell_name(int(decks[0])) + ("|" if decks[-1] - decks[0] >= SIZE else "-")
