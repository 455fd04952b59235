"""A ladder's table, from its tally. Bots have had different numbers of games, so Elo ranks them."""

from collections.abc import Sequence

import numpy as np

from kletka.arena.ratings import elo
from kletka.contest.ladder.table import LadderRow
from kletka.contest.ladder.tally import Tally
from kletka.contest.models import LadderBot


def ranked(tally: Tally, bots: Sequence[LadderBot]) -> list[LadderRow]:
    """Last come the bots with no points, then those that were stopped, then those with no place.

    A bot that has only lost, to strong ones, has a middling rating that it hasn't earned.
    """
    if not bots:
        return []
    points = tally.wins + tally.draws / 2
    ratings, margins = elo(points)
    is_placed, has_met_all = tally.is_placed(), tally.has_met_all()
    is_unrated = (points + points.T).sum(axis=1) == 0  # as when both lose every game
    has_no_points = points.sum(axis=1) == 0
    flaws = np.stack([~is_placed, tally.is_stopped, has_no_points, is_unrated], axis=1).tolist()
    merits = [(*flaws[i], -round(ratings[i])) for i in range(len(bots))]
    totals = (tally.games, tally.wins, tally.draws, tally.forfeits)
    games, wins, draws, forfeits = (table.sum(axis=1).tolist() for table in totals)
    ranks: dict[tuple[int, ...], int] = {}
    order = sorted(range(len(bots)), key=lambda i: (merits[i], bots[i].name.casefold()))
    return [
        LadderRow(
            rank=ranks.setdefault(merits[i], place) if is_placed[i] else None,
            bot=bots[i].name,
            points=wins[i] + (draws[i] / 2 if draws[i] % 2 else draws[i] // 2),
            games=games[i],
            wins=wins[i],
            draws=draws[i],
            losses=games[i] - wins[i] - draws[i],
            forfeits=forfeits[i],
            elo=round(ratings[i]),
            elo_low=round(ratings[i] - margins[i]),
            elo_high=round(ratings[i] + margins[i]),
            entry=bots[i].entry_id,
            is_stopped=bool(tally.is_stopped[i]),
            has_met_all=bool(has_met_all[i]),
        )
        for place, i in enumerate(order, 1)
    ]
