"""Any game of one file in the report: replays that its own code draws, and the lengths of wins."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from kletka.arena.store import Store
from kletka.errors import InputError, MachineError
from kletka.game.one_file.transcript import Transcript
from kletka.game.one_file.viewer import OneFileViewer
from kletka.game.outcome import Record
from kletka.report.html.bundle import STATIC
from kletka.report.html.frame_changes import frame_changes
from kletka.report.html.game_report import GameReport, Replay
from kletka.report.html.parts import compact_json
from kletka.report.html.scores import Seats
from kletka.text import printable
from kletka.translation import gettext as _
from kletka.translation import in_every_language

FRAMES_LIMIT = 2_000_000  # characters of JSON for one game's
# No more games are drawn once drawing has taken so long in all, or in attempts that failed.
DRAWING_SECONDS, FAILURE_SECONDS = 300, 20
_MOVES_A_BATCH = 3000

_log = logging.getLogger(__name__)


class OneFileReport(GameReport):
    static = STATIC / "one-file"

    def __init__(self, viewer: OneFileViewer) -> None:
        self._viewer = viewer
        self._failure: Replay = {}
        self._seconds = self._failed_seconds = 0.0

    def length(self, record: Record) -> int:
        return record.outcome.transcript.count(b"\n")

    def statistics(self, store: Store) -> "WinLengths":
        return WinLengths(len(store.names))

    def replays(self, records: Iterable[Record], seat: int | None = None) -> Iterator[Replay]:
        for batch in self._batches(records):
            for packed, boards in zip(batch, self._boards(batch, seat), strict=True):
                game = Transcript.unpack(packed)
                # The opponent's moves may be secret, as when it places a ship.
                turns = zip(game.seats, game.moves, strict=True)
                moves = [move if seat in (None, mover) else None for mover, move in turns]
                yield {"moves": moves, "movers": "".join(map(str, game.seats)), **boards}

    def _batches(self, records: Iterable[Record]) -> Iterator[list[bytes]]:
        batch, moves = [], 0
        for record in records:
            batch.append(record.outcome.transcript)
            moves += self.length(record) + 1
            if moves >= _MOVES_A_BATCH:
                yield batch
                batch, moves = [], 0
        if batch:
            yield batch

    def _boards(self, transcripts: Sequence[bytes], seat: int | None) -> list[Replay]:
        """For each game its `frames`, or why it has none. A batch that fails is tried singly."""
        if self._failed_seconds > FAILURE_SECONDS:
            return [self._failure] * len(transcripts)
        if self._seconds > DRAWING_SECONDS:
            return [_undrawn(lambda: _("Drawing all the games would take too long."))] * len(
                transcripts
            )
        started = time.monotonic()
        try:
            drawn = self._viewer.frames(transcripts, seat)
        except (InputError, MachineError) as error:
            self._failed_seconds += time.monotonic() - started
            cause = printable(str(error))
            if not self._failure:
                _log.warning(_("The board can't be drawn: {cause}").format(cause=cause))
            # The cause quotes both players' moves.
            self._failure = _undrawn(lambda: cause if seat is None else "")
            if len(transcripts) == 1:
                return [self._failure]
            return [self._boards([transcript], seat)[0] for transcript in transcripts]
        self._seconds += time.monotonic() - started
        return [_within_limit(list(frame_changes(frames))) for frames in drawn]


def _within_limit(frames: object) -> Replay:
    if len(compact_json(frames)) <= FRAMES_LIMIT:
        return {"frames": frames}
    return _undrawn(lambda: _("They are too large for this file."))


def _undrawn(cause: Callable[[], str]) -> Replay:
    return {"undrawn": in_every_language(cause)}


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
