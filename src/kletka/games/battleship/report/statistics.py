"""Where each Battleship bot puts its ships and its shots, and how many of those are wasted.

A batch of games is judged at once, without playing them through. Each field is a 10×10 slice of an
array whose last axis runs over fields, and each cell holds the number of the shot that struck it.
What the shooter knew at any shot then follows from comparing those numbers.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kletka.game.outcome import Record
from kletka.games.battleship.rules import CELLS, DECK, FLEET, SIZE
from kletka.report.html.scores import Seats

OPENING_SHOTS = 15
_NEVER = np.int8(127)
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_REACH = max(FLEET) - 1
_MAPS = ("ships", "shots", "opening", "wasted")
_COUNTS = ("fleets", "battles", "hits", "beside", "cramped", "timesSunk", "shotsToSink")

Array = NDArray[Any]


class BattleshipStatistics:
    def __init__(self, bots: int) -> None:
        self._bots = bots
        self._maps = {name: np.zeros(bots * CELLS, np.int64) for name in _MAPS}
        self._counts = {name: np.zeros(bots) for name in _COUNTS}
        self._wins_by_shots = np.zeros((bots, CELLS + 1), np.int64)

    def add(self, records: Sequence[Record], seats: Seats) -> None:
        decks, struck = _fields([record.outcome.transcript for record in records])
        owners, shooters = seats.ravel(), seats[:, ::-1].ravel()
        legal = np.array([_has_fleet(record, side) for record in records for side in (0, 1)])
        fired = struck < _NEVER
        shots, hits = fired.sum((0, 1)), (fired & decks).sum((0, 1))
        sunk = hits == sum(FLEET)
        beside, cramped = _wasted(decks, struck)
        for name, bots, cells in (
            ("ships", owners, decks & legal),
            ("shots", shooters, fired),
            ("opening", shooters, struck < OPENING_SHOTS),
            ("wasted", shooters, beside | cramped),
        ):
            places = bots * CELLS + np.arange(CELLS).reshape(SIZE, SIZE, 1)
            self._maps[name] += np.bincount(places[cells], minlength=self._bots * CELLS)
        for name, bots, amounts in (
            ("fleets", owners, legal),
            ("battles", shooters, shots > 0),
            ("hits", shooters, hits),
            ("beside", shooters, beside.sum((0, 1))),
            ("cramped", shooters, cramped.sum((0, 1))),
            ("timesSunk", owners, sunk),
            ("shotsToSink", owners, shots * sunk),
        ):
            self._counts[name] += np.bincount(bots, amounts, self._bots)
        np.add.at(self._wins_by_shots, (shooters[sunk], shots[sunk]), 1)

    def profile(self, bot: int) -> dict[str, object]:
        return {
            **{name: cells.reshape(-1, CELLS)[bot].tolist() for name, cells in self._maps.items()},
            **{name: int(counts[bot]) for name, counts in self._counts.items()},
            "winsByLength": self._wins_by_shots[bot].tolist(),
        }


def _has_fleet(record: Record, side: int) -> bool:
    end = record.outcome
    if (fault := end.faults[side]) is None:
        return True
    is_set = end.transcript[side * CELLS : (side + 1) * CELLS] != bytes(CELLS)
    return is_set and fault.reason != "fleet"


def _fields(transcripts: Sequence[bytes]) -> tuple[Array, Array]:
    """Two fields a game: their decks, and each cell's shot by its shooter's own count from 0."""
    padded = b"".join([transcript.ljust(4 * CELLS, b"\xff") for transcript in transcripts])
    table = np.frombuffer(padded, np.uint8).reshape(-1, 4 * CELLS)
    decks = (table[:, : 2 * CELLS] == ord(DECK)).ravel()
    struck = np.full(decks.shape, _NEVER)
    games = np.arange(len(table))
    targets, fired = 2 * games + 1, np.zeros(2 * len(table), np.int8)
    for cells in table[:, 2 * CELLS :].T.copy():
        going_on = cells[games] < CELLS
        games, targets = games[going_on], targets[going_on]
        places = targets * CELLS + cells[games]
        struck[places] = fired[targets]
        fired[targets] += 1
        targets ^= ~decks[places]
    return _fields_last(decks), _fields_last(struck)


def _fields_last(cells: Array) -> Array:
    return np.ascontiguousarray(cells.reshape(-1, SIZE, SIZE).transpose(1, 2, 0))


def _wasted(decks: Array, struck: Array) -> tuple[Array, Array]:
    """The shots beside a hit or a wreck, and those into a gap that no ship afloat fits."""
    sunk = struck * decks  # for each deck, the shot that sank its ship
    for _ in range(_REACH):
        sunk = np.maximum.reduce([sunk, *_neighbours(sunk, _SIDES, 0)]) * decks
    hit_at, sunk_at = np.where(decks, struck, _NEVER), np.where(decks, sunk, _NEVER)
    exposed = np.minimum.reduce(
        [*_neighbours(hit_at, _CORNERS, _NEVER), *_neighbours(sunk_at, _SIDES, _NEVER)]
    )
    missed = ~decks & (struck < _NEVER)
    beside = missed & (exposed < struck)

    sizes = 1 + sum(_run(np.where(decks, 1, -1).astype(np.int8), way, 0) for way in _SIDES)
    gone = np.maximum.accumulate([(sunk * (sizes == n)).max((0, 1)) for n in range(1, max(FLEET))])
    smallest_afloat = sum((last < struck for last in gone), np.ones_like(struck))
    closed = np.where(decks, sunk, np.minimum(exposed, struck))
    right, left, down, up = (_run(closed, way, struck) for way in _SIDES)
    room = 1 + np.maximum(right + left, down + up)
    return beside, missed & ~beside & (room < smallest_afloat)


def _run(fields: Array, way: tuple[int, int], least: Array | int) -> Array:
    """For each cell, how many cells in a row that way hold `least` or more."""
    steps = [(way[0] * distance, way[1] * distance) for distance in range(1, _REACH + 1)]
    unbroken, run = np.ones(fields.shape, bool), np.zeros(fields.shape, np.int8)
    for neighbour in _neighbours(fields, steps, -1):
        unbroken &= neighbour >= least
        run += unbroken
    return run


def _neighbours(fields: Array, steps: Sequence[tuple[int, int]], outside: Any) -> Iterator[Array]:
    edge = (_REACH, _REACH)
    framed = np.pad(fields, (edge, edge, (0, 0)), constant_values=outside)
    for down, right in steps:
        yield framed[_REACH + down :, _REACH + right :][:SIZE, :SIZE]
