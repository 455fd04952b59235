"""Has a game of one file draw its stored games, on every core and within a time limit."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import NamedTuple

from kletka.arena.workers import local_workers
from kletka.errors import InputError, MachineError
from kletka.game.one_file.frames import Frame
from kletka.game.one_file.viewer import OneFileViewer
from kletka.report.html.frame_changes import frame_changes
from kletka.report.html.game_report import Replay
from kletka.report.html.parts import compact_json
from kletka.sandbox.kernel.cores import core_count
from kletka.text import printable
from kletka.translation import gettext as _
from kletka.translation import in_every_language

FRAMES_LIMIT = 2_000_000  # characters of JSON for one game's
# No more games are drawn once drawing has taken so long in all, or in attempts that failed.
DRAWING_SECONDS, FAILURE_SECONDS = 300, 20
_MOVES_A_BATCH = 3000

_log = logging.getLogger(__name__)


class _Batch(NamedTuple):
    boards: list[Replay]
    failure: str = ""
    failed_seconds: float = 0


class Drawing:
    def __init__(self, viewer: OneFileViewer) -> None:
        self._viewer, self._failure = viewer, ""
        self._seconds = self._failed_seconds = 0.0

    def boards(self, transcripts: Iterable[bytes], seat: int | None) -> Iterator[Replay]:
        """For each game its `frames`, or as `undrawn` why it has none."""
        batches, cores, workers = _batches(transcripts), core_count(), None
        draw = partial(_draw, self._viewer, seat)
        with ExitStack() as stack:
            while chosen := list(islice(batches, 2 * cores)):
                if refusal := self._refusal(seat):
                    yield from [refusal] * sum(map(len, chosen))
                    continue
                if len(chosen) > 1 and not workers:
                    workers = stack.enter_context(local_workers(cores))
                started = time.monotonic()
                drawn = list(workers.map(draw, chosen) if workers else map(draw, chosen))
                self._seconds += time.monotonic() - started
                for batch in drawn:
                    self._count_failure(batch)
                    yield from batch.boards

    def _refusal(self, seat: int | None) -> Replay | None:
        if self._failed_seconds > FAILURE_SECONDS:
            return _failed(self._failure, seat)
        if self._seconds > DRAWING_SECONDS:
            return _undrawn(lambda: _("Drawing all the games would take too long."))
        return None

    def _count_failure(self, batch: _Batch) -> None:
        self._failed_seconds += batch.failed_seconds
        if batch.failure and not self._failure:
            self._failure = batch.failure
            _log.warning(_("The board can't be drawn: {cause}").format(cause=batch.failure))


def _batches(transcripts: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, moves = [], 0
    for transcript in transcripts:
        batch.append(transcript)
        moves += transcript.count(b"\n") + 1
        if moves >= _MOVES_A_BATCH:
            yield batch
            batch, moves = [], 0
    if batch:
        yield batch


def _draw(viewer: OneFileViewer, seat: int | None, transcripts: Sequence[bytes]) -> _Batch:
    """All at once, or if that fails, one by one."""
    boards: list[Replay] = []
    failure, failed_seconds = "", 0.0
    while rest := transcripts[len(boards) :]:
        started, chosen = time.monotonic(), rest[:1] if failure else rest
        try:
            boards += map(_within_limit, viewer.frames(chosen, seat))
        except (InputError, MachineError) as error:
            failure = printable(str(error))
            failed_seconds += time.monotonic() - started
            if failed_seconds > FAILURE_SECONDS:
                boards += [_failed(failure, seat)] * len(rest)
            elif len(chosen) == 1:
                boards.append(_failed(failure, seat))
    return _Batch(boards, failure, failed_seconds)


def _within_limit(frames: list[Frame]) -> Replay:
    if len(compact_json(changes := list(frame_changes(frames)))) <= FRAMES_LIMIT:
        return {"frames": changes}
    return _undrawn(lambda: _("They are too large for this file."))


def _failed(cause: str, seat: int | None) -> Replay:
    """The cause quotes both players' moves, so one seat isn't told it."""
    return _undrawn(lambda: cause if seat is None else "")


def _undrawn(cause: Callable[[], str]) -> Replay:
    return {"undrawn": in_every_language(cause)}
