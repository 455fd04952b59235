"""The table, computed from the stored games."""

from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from kletka.arena.ratings import Table, elo
from kletka.arena.schedule import pair_count
from kletka.arena.store import Store
from kletka.arena.swiss import Swiss, round_numbers
from kletka.game.result import Result

Counts = NDArray[np.int32]


@dataclass(frozen=True)
class Standing:
    rank: int  # shared by those with equal points and `buchholz`; or, if ranked by it, equal Elo
    bot: str
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int  # the losses that were its own fault
    elo: int
    elo_low: int
    elo_high: int
    # Only in a Swiss tournament: rounds sat out and scored as won, and its opponents' points.
    byes: int | None = None
    buchholz: float | None = None


@dataclass(frozen=True)
class Standings:
    rows: list[Standing]
    cross: Table  # cross[i, j] is what row i took from row j
    met: Counts  # and this is how many games they played
    ranked_by_elo: bool  # as points can't be compared when some bots have had more games


def standings(store: Store) -> Standings:
    names, size = store.names, len(store.names)
    (won, drawn, met), forfeits = _tally(store)
    points = won + drawn / 2
    games, wins, draws = (table.sum(axis=1).tolist() for table in (met, won, drawn))
    totals, opposition, byes = points.sum(axis=1), np.zeros(size), _byes(store)
    most_points = met.sum(axis=1)
    if byes:
        totals += np.array(byes) * store.settings["games"]
        most_points += np.array(byes) * store.settings["games"]
        opposition = met @ totals / store.settings["games"]
    ratings, margins = elo(points)
    if ranked_by_elo := bool(most_points.min() < most_points.max()):
        # A bot that has neither taken nor given a point has no real rating, and comes last.
        merits = (np.sign((points + points.T).sum(axis=1)), ratings.round())
    else:
        merits = (totals, opposition)
    keys = [(-float(main), -float(tiebreak)) for main, tiebreak in zip(*merits, strict=True)]
    order = sorted(range(size), key=lambda i: (keys[i], names[i]))
    ranks: dict[tuple[float, float], int] = {}
    rows = [
        Standing(
            rank=ranks.setdefault(keys[i], place),
            bot=names[i],
            points=_plain(totals[i]),
            games=games[i],
            wins=wins[i],
            draws=draws[i],
            losses=games[i] - wins[i] - draws[i],
            forfeits=int(forfeits[i]),
            elo=round(ratings[i]),
            elo_low=round(ratings[i] - margins[i]),
            elo_high=round(ratings[i] + margins[i]),
            byes=byes[i] if byes else None,
            buchholz=_plain(opposition[i]) if byes else None,
        )
        for place, i in enumerate(order, 1)
    ]
    in_order = np.ix_(order, order)
    return Standings(rows, points[in_order], met[in_order], ranked_by_elo)


def planned_games(store: Store) -> int:
    """How many games the tournament has when it ends; a sequential test may end sooner."""
    size, settings = len(store.names), store.settings
    if rounds := settings.get("swiss"):
        return int(size // 2 * rounds * settings["games"])
    return int(pair_count(size, bool(settings.get("gauntlet"))) * settings["games"])


def _tally(store: Store) -> tuple[tuple[Counts, Counts, Counts], Counts]:
    """Tables of each bot's wins, draws and games with each other; and each one's forfeits."""
    size, results = len(store.names), store.results()
    ends = np.zeros((len(Result), size, size), np.int32)  # by result, first and second
    forfeits = np.zeros(size, np.int32)
    while len(chunk := np.fromiter(chain.from_iterable(islice(results, 50_000)), np.int32)):
        first, second, result, forfeit = chunk.reshape(-1, 4).T
        np.add.at(ends, (result, first, second), np.int32(1))
        for side, bot in enumerate((first, second)):
            at_fault = (forfeit > 0) & (result != side) & (result != Result.DRAW)
            forfeits += np.bincount(bot[at_fault], minlength=size)
    won = ends[Result.FIRST_WINS] + ends[Result.SECOND_WINS].T
    drawn, met = ends[Result.DRAW], ends.sum(axis=0, dtype=np.int32)
    return (won, drawn + drawn.T, met + met.T), forfeits


def _byes(store: Store) -> list[int] | None:
    """In a Swiss tournament, whoever has no game in a finished round had its bye."""
    if not (rounds := store.settings.get("swiss")):
        return None
    swiss = Swiss(store.names, store.settings["games"], store.settings["seed"])
    for numbers in round_numbers(len(store.names), store.settings["games"], rounds):
        if len(store.names) % 2 and len(results := list(store.results(numbers))) == len(numbers):
            swiss.add_round(results)
    return swiss.byes


def _plain(points: float) -> float:
    return int(points) if points % 1 == 0 else round(float(points), 2)
