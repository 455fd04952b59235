"""Reads a tournament once, a batch at a time, into all that its page shows."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, islice

import numpy as np

from kletka.arena.sprt import BOUND, StoredSprt
from kletka.arena.standings import Standing, standings
from kletka.arena.store import Store
from kletka.game.outcome import Record
from kletka.report.html.game_report import GameReport
from kletka.report.html.listing import DETAILS_A_PART, Listing
from kletka.report.html.parts import Parts
from kletka.report.html.replays import add_replays
from kletka.report.html.scores import Scores
from kletka.report.progress import Progress, read_progress
from kletka.report.table import cure_for_repeats

_BATCH_GAMES = 4096
_BATCH_OUTPUT = 8 << 20
_LEADERS = 10
# The seed stays out: with it and a bot's source, anyone could predict that bot's games.
_SETTINGS_SHOWN = ("games", "gauntlet", "swiss", "time")


def read_contents(
    store: Store, game: GameReport
) -> tuple[list[Standing], Progress, dict[str, object], Parts]:
    """The standings, the progress, what the first view needs, and the parts that the others do."""
    # While this read is under way, every query sees the same games, even if more are being played.
    records = store.records()
    records = chain(list(islice(records, 1)), records)
    progress, table = read_progress(store), standings(store)
    rows = table.rows
    ids = {name: i for i, name in enumerate(store.names)}
    parts, statistics = Parts(), game.statistics(len(ids), store.settings)
    scores, listing = Scores(len(rows)), Listing(progress.played, parts)
    for batch in _batches(records):
        seats = np.array([[ids[name] for name in record.players] for record in batch])
        scores.add(batch, seats, game.time_limits(store, batch))
        statistics.add(batch, seats)
        listing.add(batch, seats, map(game.length, batch))
    listing.finish()
    parts.add_columns("cross", scores.cross_table())
    parts.add_json("profiles", [scores.profile(i) | statistics.profile(i) for i in ids.values()])
    leaders = [ids[row.bot] for row in rows[:_LEADERS]]
    replays = add_replays(store, listing, leaders, game, parts)
    shown = (*_SETTINGS_SHOWN, *game.shown_settings)
    summary = {
        "settings": {name: store.settings.get(name) for name in shown},
        "standings": [{**asdict(row), "id": ids[row.bot]} for row in rows],
        "rankedByElo": table.ranked_by_elo,
        "games": progress.played,
        "planned": progress.planned,
        "isFinished": progress.is_finished,
        "sprt": progress.sprt and _sprt(progress.sprt, store),
        "forfeits": scores.forfeits,
        "listed": len(listing.games),
        "reasons": list(listing.reasons),
        "detailsAPart": DETAILS_A_PART,
        **replays,
    }
    return rows, progress, summary, parts


def _sprt(test: StoredSprt, store: Store) -> dict[str, object]:
    state = {"bound": BOUND, "isRepeating": test.is_repeating, "cure": cure_for_repeats(store)}
    return test.as_json() | state


def _batches(records: Iterator[Record]) -> Iterator[list[Record]]:
    """Short ones where the bots printed much."""
    while True:
        batch, printed = [], 0
        for record in islice(records, _BATCH_GAMES):
            batch.append(record)
            printed += sum(map(len, record.outcome.output))
            if printed > _BATCH_OUTPUT:
                break
        if not batch:
            return
        yield batch
