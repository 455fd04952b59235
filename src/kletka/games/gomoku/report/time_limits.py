"""How much time each bot had for a game, so that a page can say what share of it was used."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from kletka.game.outcome import Record
from kletka.games.gomoku.match.transcript import Transcript


def time_limits(settings: Mapping[str, Any], records: Sequence[Record]) -> list[list[float]]:
    """For each game and seat, with `--increment` and `--option`. Without a limit it is infinite."""
    options = settings.get("option") or ""
    common = _match_time(options, "", settings.get("time") or math.inf)
    names = {name for record in records for name in record.players}
    at_start = {name: _match_time(options, f"{name}:", common) for name in names}
    limits = [[at_start[name] for name in record.players] for record in records]
    if increment := settings.get("increment"):
        for limit, record in zip(limits, records, strict=True):
            game = Transcript.unpack(record.outcome.transcript)
            # A turn that ended in a forfeit had its increment too.
            for ply in range(game.opening, len(game.moves) + record.outcome.forfeit):
                limit[game.seat_of(ply)] += increment
            for seat in _swap2_turns(game):
                limit[seat] += increment
    return limits


def _swap2_turns(game: Transcript) -> list[int]:
    """The seats of the answers to SWAP2BOARD that weren't white's move."""
    if not game.has_swap2 or not game.opening:
        return []
    setters, chooser = ([0], 1) if game.opening == 3 else ([0, 1], 0)
    has_swapped = chooser == game.black and len(game.moves) > game.opening
    return [*setters, chooser] if has_swapped else setters


def _match_time(options: str, prefix: str, otherwise: float) -> float:
    """The last such option prevails, and 0 means no limit."""
    given = re.findall(rf"(?:^| ){re.escape(prefix)}(?i:timeout_match)=(\d+)", options)
    return (int(given[-1]) / 1000 or math.inf) if given else otherwise
