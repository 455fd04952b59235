"""Any game of one file in the report: replays that its own code draws, and the lengths of wins."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import tee
from typing import Any

from kletka.game.one_file.transcript import Transcript
from kletka.game.one_file.viewer import OneFileViewer
from kletka.game.outcome import Record
from kletka.report.html.bundle import STATIC
from kletka.report.html.drawing import Drawing
from kletka.report.html.game_report import GameReport, Replay
from kletka.report.html.scores import Seats


class OneFileReport(GameReport):
    static = STATIC / "one-file"

    def __init__(self, viewer: OneFileViewer) -> None:
        self._drawing = Drawing(viewer)

    def length(self, record: Record) -> int:
        return record.outcome.transcript.count(b"\n")

    def statistics(self, bots: int, settings: Mapping[str, Any]) -> "WinLengths":
        return WinLengths(bots)

    def replays(self, records: Iterable[Record], seat: int | None = None) -> Iterator[Replay]:
        transcripts, copies = tee(record.outcome.transcript for record in records)
        for packed, boards in zip(transcripts, self._drawing.boards(copies, seat), strict=True):
            game = Transcript.unpack(packed)
            # The opponent's moves may be secret, as when it places a ship.
            turns = zip(game.seats, game.moves, strict=True)
            moves = [move if seat in (None, mover) else None for mover, move in turns]
            yield {"moves": moves, "movers": "".join(map(str, game.seats)), **boards}


class WinLengths:
    """How many moves of its own each bot's wins took."""

    def __init__(self, bots: int) -> None:
        self._wins: list[Counter[int]] = [Counter() for _ in range(bots)]

    def add(self, records: Sequence[Record], seats: Seats) -> None:
        for record, bots in zip(records, seats.tolist(), strict=True):
            if (end := record.outcome).reason == "won":
                self._wins[bots[end.result]][end.transcript.count(b"\n%d" % end.result)] += 1

    def profile(self, bot: int) -> dict[str, object]:
        wins = self._wins[bot]
        return {"winsByLength": [wins[length] for length in range(max(wins, default=0) + 1)]}
