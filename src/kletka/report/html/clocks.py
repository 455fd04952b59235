"""How much time each bot had for a game, so that a page can say what share of it was used."""

import math
import re
from collections.abc import Sequence

from kletka.arena.store import Store
from kletka.game.outcome import Record
from kletka.games.gomoku.match.transcript import Transcript


class Clocks:
    """`--increment` and `--option` are Gomoku's. Without a limit, the time is infinite."""

    def __init__(self, store: Store) -> None:
        settings = store.settings
        self._increment: float = settings.get("increment") or 0
        options = settings.get("option") or ""
        common = _match_time(options, "", settings.get("time") or math.inf)
        self._at_start = {name: _match_time(options, f"{name}:", common) for name in store.names}

    def limits(self, records: Sequence[Record]) -> list[list[float]]:
        """For each game and seat."""
        limits = [[self._at_start[name] for name in record.players] for record in records]
        if self._increment:
            for limit, record in zip(limits, records, strict=True):
                game = Transcript.unpack(record.outcome.transcript)
                # A turn that ended in a forfeit had its increment too.
                for ply in range(game.opening, len(game.moves) + record.outcome.forfeit):
                    limit[ply % 2] += self._increment
        return limits


def _match_time(options: str, prefix: str, otherwise: float) -> float:
    """The last such option prevails, and 0 means no limit."""
    given = re.findall(rf"(?:^| ){re.escape(prefix)}(?i:timeout_match)=(\d+)", options)
    return (int(given[-1]) / 1000 or math.inf) if given else otherwise
