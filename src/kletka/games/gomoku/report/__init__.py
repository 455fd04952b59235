"""Gomoku in the report: its replays, and what a bot's page says."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from kletka.arena.store import Store
from kletka.game.outcome import Record
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.report.statistics import GomokuStatistics
from kletka.games.gomoku.report.time_limits import time_limits
from kletka.report.html.game_report import GameReport, Replay


class GomokuReport(GameReport):
    static = Path(__file__).with_name("static")
    shown_settings = ("move-time", "increment", "rule", "size", "swap2")

    def length(self, record: Record) -> int:
        return len(Transcript.unpack(record.outcome.transcript).moves)

    def replays(self, records: Iterable[Record], seat: int | None = None) -> Iterator[Replay]:
        for record in records:
            game = Transcript.unpack(record.outcome.transcript)
            size, rule = game.rules.size, game.rules.rule.value
            moves = [y * size + x for x, y in game.moves]
            colours = {"black": game.black} if game.has_swap2 else {}
            yield {"size": size, "rule": rule, "opening": game.opening, "moves": moves, **colours}

    def statistics(self, bots: int, settings: Mapping[str, Any]) -> GomokuStatistics:
        return GomokuStatistics(bots, settings["size"])

    def time_limits(self, store: Store, records: Sequence[Record]) -> list[list[float]]:
        return time_limits(store.settings, records)


REPORT = GomokuReport()
