"""Layouts of ships: listing the tight ones, mirroring them, and reading and writing them."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from kletka.errors import InputError
from kletka.games.battleship.rules import FLEET, SIZE, cell_name
from kletka.games.battleship.training.simulator import (
    LONG_SHIPS,
    PLACEMENTS,
    SHIPS,
    UNPLACED,
    Simulator,
)
from kletka.games.battleship.training.tables import Ints


@cache
def tight_layouts(simulator: Simulator, open_water: int) -> Ints:
    """Every layout that leaves this much open water, but only one of each set of mirror images."""
    decks, footprint, length = simulator.decks, simulator.footprint, simulator.length
    layouts = np.unique(_symmetries(simulator).min(axis=0)[:-1][length == FLEET[0]])[:, None]
    for ship in range(1, LONG_SHIPS):
        placements = np.flatnonzero(length == FLEET[ship])
        most_covered = SIZE * SIZE - open_water - sum(FLEET[ship + 1 : LONG_SHIPS])
        grown = []
        for part in np.array_split(layouts, len(layouts) // 5000 + 1):
            free = (footprint[part].sum(axis=1) == 0).astype(np.float32)
            covered = SIZE * SIZE - free.sum(axis=1, keepdims=True) + free @ footprint[placements].T
            fits = (free @ decks[placements].T == FLEET[ship]) & (covered <= most_covered)
            if FLEET[ship] == FLEET[ship - 1]:
                fits &= placements > part[:, -1:]
            rows, columns = np.nonzero(fits)
            grown.append(np.column_stack([part[rows], placements[columns]]))
        layouts = np.concatenate(grown)
    layouts = np.pad(layouts, [(0, 0), (0, SHIPS - LONG_SHIPS)], constant_values=UNPLACED)
    return distinct(simulator, layouts.astype(np.int32))


def distinct(simulator: Simulator, layouts: Ints) -> Ints:
    """One of each set of layouts that are mirror images."""
    codes = np.random.default_rng(0).integers(2**59, size=PLACEMENTS + 1)
    _, first = np.unique(codes[mirror_images(simulator, layouts)].sum(axis=2).min(axis=1), True)
    return layouts[np.sort(first)]


def mirror_images(simulator: Simulator, layouts: Ints) -> Ints:
    """For each layout, its eight mirror images."""
    return np.ascontiguousarray(_symmetries(simulator)[:, layouts].swapaxes(0, 1))


def parse_layouts(simulator: Simulator, texts: Iterable[str]) -> Ints:
    placements: list[int] = np.flatnonzero(simulator.length).tolist()
    numbers = {(_placement_name(simulator, b), simulator.length[b]): b for b in placements}
    layouts = []
    for text in texts:
        ships = [numbers.get(name, UNPLACED) for name in zip(text.split(), FLEET, strict=False)]
        decks = simulator.decks[ships].sum(axis=0)
        touching = (simulator.footprint[ships] @ decks).sum() != sum(FLEET[: len(ships)])
        if touching or len(ships) < LONG_SHIPS or len(text) != 4 * len(ships) - 1:
            raise InputError(f'"{text}" is not a legal layout')
        layouts.append(ships + [UNPLACED] * (SHIPS - len(ships)))
    if not layouts:
        raise InputError("LAYOUTS is empty")
    return np.array(layouts, np.int32)


@cache
def _symmetries(simulator: Simulator) -> Ints:
    """For each of the field's eight symmetries, where it takes each placement."""
    grids = simulator.decks.reshape(-1, SIZE, SIZE)
    number = {grid.tobytes(): placement for placement, grid in enumerate(grids)}
    number[grids[UNPLACED].tobytes()] = UNPLACED
    turned = [
        np.rot90(each, turns, (1, 2)) for each in (grids, grids[:, ::-1]) for turns in range(4)
    ]
    return np.array([[number[grid.tobytes()] for grid in each] for each in turned], np.int32)


def layout_text(simulator: Simulator, ships: Ints) -> str:
    return " ".join(
        _placement_name(simulator, placement) for placement in ships if placement != UNPLACED
    )


def _placement_name(simulator: Simulator, placement: int) -> str:
    decks = np.flatnonzero(simulator.decks[placement])
    return cell_name(int(decks[0])) + ("|" if decks[-1] - decks[0] >= SIZE else "-")
