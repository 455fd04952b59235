"""The processes that play, and the batches of games that they are handed."""

import ctypes
import multiprocessing
import os
import signal
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from multiprocessing.queues import SimpleQueue

from kletka.arena.schedule import Fixture
from kletka.arena.spawned_workers import spawned_workers
from kletka.errors import MachineError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot
from kletka.game.outcome import Record
from kletka.languages.compile_error import CompileError
from kletka.sandbox.backend import IS_PORTABLE
from kletka.translation import gettext as _

if not IS_PORTABLE:
    from kletka.sandbox.kernel.confinement import die_with

    _libc = ctypes.CDLL(None)

# A batch comes back this soon, finished or not, so a kill loses little and no core waits long.
BATCH_SECONDS = 0.1


class _Interrupt:
    """Breaks off a worker's task, but never its answer: half of one would hang the pool."""

    arrived = in_task = False

    def handle(self, *_: object) -> None:
        self.arrived = True
        self._break_off()

    @contextmanager
    def allowed(self) -> Iterator[None]:
        try:
            self.in_task = True
            self._break_off()
            yield
        finally:
            self.in_task = False

    def _break_off(self) -> None:
        if self.arrived and self.in_task:
            self.in_task = False
            raise KeyboardInterrupt


_interrupt = _Interrupt()


def current_core() -> int:
    return int(_libc.sched_getcpu())


@contextmanager
def local_workers(jobs: int) -> Iterator[Executor]:
    with (spawned_workers if IS_PORTABLE else _forked_workers)(jobs) as executor:
        try:
            yield executor
        except BrokenProcessPool as error:
            raise MachineError(_("a worker was killed; run the same command to go on")) from error


@contextmanager
def _forked_workers(jobs: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("fork")
    cores = sorted(os.sched_getaffinity(0))
    shares: SimpleQueue[list[int]] = context.SimpleQueue()
    for worker in range(min(jobs, len(cores))):
        shares.put(cores[worker::jobs])
    for _worker in range(jobs - len(cores)):
        shares.put([])
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, _start_worker, (os.getpid(), shares)) as executor:
        try:
            yield executor
        finally:
            # After Ctrl-C, a fault or a decided test, nobody wants the games under way.
            for process in set(multiprocessing.active_children()) - others:
                if process.pid:
                    os.kill(process.pid, signal.SIGINT)
            executor.shutdown(cancel_futures=True)


def _start_worker(parent: int, shares: "SimpleQueue[list[int]]") -> None:
    signal.signal(signal.SIGINT, _interrupt.handle)
    die_with(parent)
    if share := shares.get():
        os.sched_setaffinity(0, share)


def prepare(game: ArenaGame, bot: Bot) -> CompileError | None:
    with _interrupt.allowed():
        return game.prepare(bot)


def play_batch(
    game: ArenaGame, seed: int, fixtures: Sequence[Fixture], seconds: float = BATCH_SECONDS
) -> list[Record]:
    """Plays the first of the fixtures, and as many more as there is time for."""
    deadline = time.monotonic() + seconds
    records: list[Record] = []
    shares_a_core = game.cores == 1 and not IS_PORTABLE
    with _interrupt.allowed(), _on_one_core() if shares_a_core else nullcontext():
        for fixture in fixtures:
            first, second = fixture.bots
            outcome = game.play(fixture.bots, fixture.seeds(seed), fixture.meeting)
            first.require_unchanged()
            second.require_unchanged()
            records.append(Record(fixture.number, (first.name, second.name), outcome))
            if time.monotonic() > deadline:
                break
    return records


@contextmanager
def _on_one_core() -> Iterator[None]:
    """A referee and its players take turns, which is far quicker on one core than across two."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [current_core()])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
