"""Battleship in the report: its replays, and what a bot's page says."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from kletka.game.outcome import Record
from kletka.games.battleship.report.statistics import BattleshipStatistics
from kletka.games.battleship.rules import CELLS, fleet_flaw
from kletka.games.battleship.transcript import NO_FIELD, Transcript
from kletka.report.html.game_report import GameReport, Replay


class BattleshipReport(GameReport):
    static = Path(__file__).with_name("static")

    def length(self, record: Record) -> int:
        return len(record.outcome.transcript) - 2 * CELLS

    def replays(self, records: Iterable[Record], seat: int | None = None) -> Iterator[Replay]:
        return (_replay(record, seat) for record in records)

    def statistics(self, bots: int, settings: Mapping[str, Any]) -> BattleshipStatistics:
        return BattleshipStatistics(bots)


REPORT = BattleshipReport()


def _replay(record: Record, seat: int | None) -> Replay:
    transcript = Transcript.unpack(record.outcome.transcript)
    fields = [None if field == NO_FIELD else field for field in transcript.fields]
    replay: Replay = {"fields": fields, "moves": list(transcript.cells)}
    if seat is not None:
        fields[1 - seat] = None
        replay |= {"hidden": 1 - seat, "answers": "".join(s.answer for s in transcript.shots())}
    if record.outcome.forfeit and not transcript.cells:
        flaws = [fleet_flaw(field) if field else None for field in fields]
        replay["blamed"] = [flaw.cells if flaw else () for flaw in flaws]
    return replay
