"""The data of a page that shows a few games of one bot to its author."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from kletka.game.outcome import Record
from kletka.report.html.game_report import GameReport
from kletka.report.html.scores import Scores
from kletka.report.html.single_game import single_game
from kletka.sandbox.marked_output import by_move, unmarked
from kletka.text import decode, printable


def series(
    report: GameReport, records: Sequence[Record], bot: str, settings: Mapping[str, object]
) -> dict[str, object]:
    """Each game as that bot saw it, and the bot's profile, from which the page gives advice."""
    games = [_game(report, record, record.players.index(bot)) for record in records]
    seats = np.array([[int(name != bot) for name in record.players] for record in records])
    scores, statistics = Scores(2), report.statistics(2, settings)
    scores.add(records, seats, math.inf)
    statistics.add(records, seats)
    return {"games": games, "profile": scores.profile(0) | statistics.profile(0)}


def _game(report: GameReport, record: Record, seat: int) -> dict[str, object]:
    first, second = marked = record.outcome.output
    plain = replace(record.outcome, output=(unmarked(first), unmarked(second)))
    prints = [
        (move, printable(decode(text).replace("\r\n", "\n")))
        for move, text in (by_move(marked[seat]) if marked != plain.output else ())
    ]
    shown = single_game(report, replace(record, outcome=plain), seat)
    return shown | {"seat": seat, "prints": prints}
