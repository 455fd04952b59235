"""Plays the ladders' waiting games. One process hands them out and stores them; workers play."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connections

from kletka.arena.schedule import Fixture
from kletka.arena.workers import local_workers
from kletka.contest import cluster
from kletka.contest.ladder.field import Field
from kletka.contest.ladder.games import Played, play_games
from kletka.contest.ladder.store import LadderStore, seated
from kletka.contest.ladder.tally import BATCH_SECONDS, Meeting
from kletka.contest.models import Entry, LadderBot, State
from kletka.contest.problems import GameProblem
from kletka.errors import MachineError
from kletka.game.bots import Bot

SPARE_WORKERS = 2  # for new bots' first games, which so never wait for a slow game
_LOOKING_SECONDS, _PUBLISHING_SECONDS = 0.25, 1


@dataclass(frozen=True)
class _Task:
    """A batch under way. Its bots are named by their rows, as the field may change meanwhile."""

    bot: int
    meetings: list[Meeting]
    is_urgent: bool


@dataclass
class _Running:
    """One problem's ladder."""

    problem: GameProblem
    seed: int
    tasks: dict[Future[Played], _Task] = field(default_factory=dict)
    seconds: float = 0  # that its games have taken in this run
    fault: str = ""

    def __post_init__(self) -> None:
        self._bots: dict[int, Bot] = {}
        self._failed: set[tuple[int, int]] = set()  # pairs that are left for the next run
        self._open(Field.of(self.problem))

    def _open(self, current: Field) -> None:
        self._store = LadderStore(self.problem.key, current)
        self._bots = {pk: bot for pk, bot in self._bots.items() if pk in self._store.numbers}
        self._looked_at = time.monotonic()
        self._publish()

    def follow_entries(self) -> None:
        if time.monotonic() > self._looked_at + _LOOKING_SECONDS:
            current, self._looked_at = Field.of(self.problem), time.monotonic()
            if current != self._store.field:
                self._open(current)

    def start_batch(self, executor: Executor, *, only_urgent: bool) -> bool:
        """Returns whether it had one."""
        store, numbers, tasks = self._store, self._store.numbers, self.tasks.values()
        pairs = {meeting[:2] for task in tasks for meeting in task.meetings} | self._failed
        busy = [(numbers[a], numbers[b]) for a, b in pairs if a in numbers and b in numbers]
        owners = [numbers[task.bot] for task in tasks if task.bot in numbers]
        if (batch := store.tally.next_batch(busy, owners, only_urgent)) is None:
            return False
        fixtures, meetings, rows = [], [], store.bots
        for meeting in batch.meetings:
            first, second = (self._bot(rows[number]) for number in seated(meeting))
            fixtures.append(Fixture(0, (first, second), meeting.number))
            meetings.append(Meeting(rows[meeting.one].pk, rows[meeting.other].pk, meeting.number))
        future = executor.submit(play_games, self.problem.game, self.seed, fixtures, BATCH_SECONDS)
        self.tasks[future] = _Task(rows[batch.bot].pk, meetings, batch.is_urgent)
        return True

    def _bot(self, row: LadderBot) -> Bot:
        """An entry is named by its key, so its seeds are not those of the tournament."""
        if row.pk not in self._bots:
            self._bots[row.pk] = (
                self.problem.bot(Entry.objects.get(pk=row.entry_id), row.key)
                if row.entry_id
                else self.problem.house[row.name]
            )
        return self._bots[row.pk]

    def store_finished(self) -> None:
        store, numbers = self._store, self._store.numbers
        for future in [future for future in self.tasks if future.done()]:
            task, played = self.tasks.pop(future), future.result()
            games = [
                (Meeting(numbers[one], numbers[other], number), *game)
                for (one, other, number), game in zip(task.meetings, played.games, strict=False)
                if one in numbers and other in numbers
            ]
            store.add(games)
            self.seconds += sum(seconds for _, seconds in played.games)
            self._is_published = False
            if played.fault:
                self.fault = played.fault
                self._failed.add(task.meetings[len(played.games)][:2])
        is_due = time.monotonic() > self._published_at + _PUBLISHING_SECONDS
        if not self._is_published and (is_due or self._count_placed() != self._placed):
            self._publish()

    def finish(self) -> None:
        if not self._is_published:
            self._publish()

    def _publish(self) -> None:
        self._store.publish()
        self._is_published, self._published_at = True, time.monotonic()
        self._placed = self._count_placed()

    def _count_placed(self) -> int:
        return int(self._store.tally.is_placed().sum())


def run_ladders(problems: list[GameProblem], jobs: int, is_enough: Callable[[], bool]) -> None:
    """Until no game waits. The caller holds the ladder's lock."""
    seed = State.load().seed
    with _workers(problems, jobs) as (executor, count_jobs):
        ladders = [_Running(problem, seed) for problem in problems]
        while not is_enough():
            for ladder in ladders:
                ladder.follow_entries()
            _start_batches(ladders, executor, count_jobs())
            if not (futures := [future for ladder in ladders for future in ladder.tasks]):
                break
            wait(futures, _LOOKING_SECONDS, FIRST_COMPLETED)
            for ladder in ladders:
                ladder.store_finished()
        for ladder in ladders:
            ladder.finish()
    for ladder in ladders:
        if ladder.fault:
            raise MachineError(f"a ladder game of problem {ladder.problem.number}: {ladder.fault}")


def _start_batches(ladders: list[_Running], executor: Executor, jobs: int) -> None:
    """The ladder that has had least time goes first."""
    while True:
        tasks = [task for ladder in ladders for task in ladder.tasks.values()]
        if len(tasks) >= jobs + SPARE_WORKERS:
            return
        only_urgent = sum(not task.is_urgent for task in tasks) >= jobs
        in_turn = sorted(ladders, key=lambda ladder: ladder.seconds)
        if not any(ladder.start_batch(executor, only_urgent=only_urgent) for ladder in in_turn):
            return


@contextmanager
def _workers(
    problems: list[GameProblem], jobs: int
) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """With how many batches they may play at once, besides the urgent ones."""
    cores = max(problem.game.cores for problem in problems)
    if cluster.address:
        with cluster.joined(cores) as dask:

            def count_jobs() -> int:
                cluster.require_worker(dask)
                return max(dask.jobs() - 1, 1)  # one is left for the judges

            yield dask, count_jobs
        return
    jobs = max(jobs // cores, 1)
    with local_workers(jobs + SPARE_WORKERS) as executor:
        connections.close_all()  # the workers are forked by the first task, and must not share them
        executor.submit(int).result()
        yield executor, lambda: jobs
