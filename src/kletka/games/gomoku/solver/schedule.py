"""Shares the time among the searches that look for a win, look for a loss, and rule both out.

Each runs for a slice of nodes. One that is cut off loses little: what it finished is in its table.
The depth-first searches start, and the best-first one gets more of the time the longer they fail.
"""

import time as clock
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from math import log2, sqrt
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Colour, Rule
from kletka.games.gomoku.solver.choices import Mode
from kletka.games.gomoku.solver.depth_first import DepthFirst
from kletka.games.gomoku.solver.export import Exporter
from kletka.games.gomoku.solver.results import Loss, Neither, Progress, Result, Unknown, Win
from kletka.translation import gettext

if TYPE_CHECKING:
    from kletka.games.gomoku.solver.best_first.remote import RemoteWorkers
    from kletka.games.gomoku.solver.best_first.run import Run

MOST_PLIES = 255
DEFAULT_SECONDS = 10.0
MOST_EFFORT = 2.0**56
MOST_COLLECTIONS = 40  # without a search finishing; past this, its proof doesn't fit in memory
BEST_FIRST_DELAY = 10_000  # nodes; most wins of the middle game need fewer
BEST_FIRST_MEMORY = 0.75


def solve(
    position: Position,
    *,
    plies: int | None = None,
    time: float | None = None,
    threads: int = 1,
    memory: int = 1024,
    shorten: bool = True,
    proof: bool = False,
    progress: Callable[[Progress], object] | None = None,
    stop: Callable[[], bool] | None = None,
    resume: str | PathLike[str] | None = None,
) -> Result:
    """Looks for a forced win or loss within `plies`, for up to `time` seconds and `memory` MB.

    With `plies` alone the answer is exact. With neither limit, `time` is 10. Unless `shorten` is
    off, a win is shortened while time lasts. `progress` and `stop` are called many times a second.
    A search without `plies` is kept in the file `resume`, and goes on from it if it exists.
    """
    limits = Limits(plies, time, threads, memory, shorten, None if resume is None else Path(resume))
    return solve_within(position, limits, proof, progress, stop)


@dataclass(frozen=True)
class Limits:
    plies: int | None
    time: float | None
    threads: int
    memory: int
    shorten: bool
    resume: Path | None = None
    cluster: "RemoteWorkers | None" = None

    def __post_init__(self) -> None:
        check_limits(self.plies, self.time, self.threads, self.memory)
        if self.plies is not None and self.resume:
            raise InputError("a search that is limited in plies can't be resumed; limit its time")


def check_limits(plies: int | None, time: float | None, threads: int, memory: int) -> None:
    if plies is not None and not 1 <= plies <= MOST_PLIES:
        raise InputError(f"plies must be from 1 to {MOST_PLIES}, not {plies}")
    if time is not None and not time > 0:
        raise InputError(f"the time must be more than 0 seconds, not {time}")
    if not 1 <= threads <= 256:
        raise InputError(f"threads must be from 1 to 256, not {threads}")
    if not 1 <= memory <= 1 << 20:
        raise InputError(f"the memory must be from 1 to {1 << 20} MB, not {memory}")


def solve_within(
    position: Position,
    limits: Limits,
    proof: bool,
    progress: Callable[[Progress], object] | None,
    stop: Callable[[], bool] | None,
) -> Result:
    if position.winner() is not None:
        raise InputError(
            gettext("the game is already over: {ending}").format(ending=position.ending())
        )
    with closing(_Schedule(position, limits, progress, stop)) as schedule:
        schedule.run()
        return schedule.result(proof)


@dataclass
class _Job:
    mode: Mode | None  # None for the best-first search
    attacker: Colour
    share: float
    nodes: float = 0  # used, or counted as used to start the job late
    effort: float = 4


class _Schedule:
    def __init__(
        self,
        position: Position,
        limits: Limits,
        progress: Callable[[Progress], object] | None,
        stop: Callable[[], bool] | None,
    ) -> None:
        self.position, self.limits, self.progress, self.stop = position, limits, progress, stop
        self.turn, self.start = position.turn, clock.monotonic()
        self.time = DEFAULT_SECONDS if limits.plies is None and not limits.time else limits.time
        empty = position.size**2 - sum(move is not None for move in position.moves)
        # Black passes when every cell is forbidden.
        longest_game = 2 * empty if position.rule is Rule.RENJU else empty
        self.horizon = min(limits.plies or longest_game, longest_game)
        self.ruled_out = 0
        self.best = 0  # the depth-first search's win
        self.found: int | None = None  # the plies of the best win of either search
        self.answered: tuple[Move, int, int] = None, 0, 0
        megabytes = limits.memory * (1 if limits.plies else 1 - BEST_FIRST_MEMORY)
        self.depth_first = DepthFirst(position, limits.threads, megabytes, self.poll)
        self.best_first: Run | None = None
        self.jobs, self.collections = self.first_jobs(), 0

    def side_of(self, plies: int) -> Colour:
        return self.turn if plies % 2 else self.turn.other

    def poll(self) -> bool:
        seconds = clock.monotonic() - self.start
        if self.progress:
            nodes = self.depth_first.nodes + (self.best_first.search.work if self.best_first else 0)
            self.progress(Progress(seconds, nodes, self.ruled_out, self.found, *self.answered))
        return bool(self.stop and self.stop()) or (self.time is not None and seconds >= self.time)

    def run(self) -> None:
        memory = self.depth_first.memory
        if self.limits.resume:
            self.started_best_first()  # a bad file is refused at once
        while self.ruled_out < self.horizon and (self.limits.shorten or not self.found):
            job = min(self.jobs, key=lambda job: job.nodes / job.share)
            if job.mode is None:
                self.advance_best_first(job)
            else:
                self.advance_depth_first(job, job.mode)
            is_stuck = self.time is None and self.collections > MOST_COLLECTIONS
            if is_stuck or (self.ruled_out > 2 and self.poll()):
                return
            if memory.full:
                self.best = memory.collect(self.best)

    def close(self) -> None:
        best_first = self.best_first
        # The searches call back to this object, and that cycle would hold their memory for a while.
        del self.depth_first, self.best_first
        if best_first:
            best_first.close()

    def first_jobs(self) -> list[_Job]:
        me, other = self.turn, self.turn.other
        if self.time is None:
            # A long exact search leaves a little to the deep one, so Ctrl-C has something to show.
            return [_Job(Mode.EXACT, me, 1), _Job(Mode.LIKELY, me, 0.03, 30_000)]
        jobs = [
            _Job(Mode.EXACT, me, 0.05),
            _Job(Mode.FOURS, me, 0.5, 2),
            _Job(Mode.LIKELY, me, 1, 2000),
            _Job(Mode.LIKELY, other, 0.15, 500),
        ]
        if self.limits.plies is None:
            jobs += [_Job(None, side, 1, BEST_FIRST_DELAY) for side in (me, other)]
        return jobs

    def start_shortening(self, found: int, horizon: int) -> None:
        self.found, self.horizon, self.answered = found, horizon, (None, 0, 0)
        winner, share = self.side_of(found), 0.03 if self.time is None else 1
        self.jobs = [
            _Job(Mode.EXACT, winner, 1),
            _Job(Mode.LIKELY, winner, share),
            _Job(Mode.FOURS, winner, share / 5),
        ]

    def started_best_first(self) -> "Run":
        if not self.best_first:
            from kletka.games.gomoku.solver.best_first.run import Run  # most searches never need it

            limits = self.limits
            megabytes = limits.memory * BEST_FIRST_MEMORY
            self.best_first = Run(
                self.position, limits.threads, megabytes, self.poll, limits.resume, limits.cluster
            )
        return self.best_first

    def advance_best_first(self, job: _Job) -> None:
        """Runs one slice. The side with the cheaper proof gets most of the time."""
        run, side = self.started_best_first(), job.attacker
        search, before = run.search, run.search.replay.work
        run.advance(side, job.nodes - BEST_FIRST_DELAY)
        job.nodes += search.replay.work - before + 1
        if run.favourite is side:
            self.answered = search.answered(side)
        for each in self.jobs:
            if each.mode is None:
                is_favourite = each.attacker is run.favourite
                each.share = sqrt(1 + search.work / 10_000) if is_favourite else 0.2
        if search.found and search.found.plies <= MOST_PLIES:
            # Only the depth-first search can call a win shortest, so it looks for this length too.
            self.start_shortening(search.found.plies, search.found.plies)
        elif search.found or search.is_hopeless(side):
            self.jobs.remove(job)

    def advance_depth_first(self, job: _Job, mode: Mode) -> None:
        attacker, plies = job.attacker, min(self.horizon, MOST_PLIES)
        if mode == Mode.EXACT:
            plies = self.ruled_out + 1
            if self.found and self.side_of(plies) is not attacker:
                plies += 1  # a side that wins by force can't also lose
            attacker = self.side_of(plies)
        else:
            if mode == Mode.LIKELY:
                plies = min(plies, 9 + int(1.5 * log2(job.effort)))  # short wins have small proofs
            plies -= self.side_of(plies) is not attacker
        before = self.depth_first.leader.nodes
        allowance = int(max(job.nodes / 2, 500 if self.time else 20_000))
        win = (
            self.depth_first.run(attacker, mode, plies, job.effort, self.best, allowance)
            if plies
            else 0
        )
        job.nodes += self.depth_first.leader.nodes - before + 1
        self.collections = self.collections + self.depth_first.memory.full if win is None else 0
        if win:
            self.best, found = win, self.depth_first.memory.plies(win)
            self.start_shortening(found, found - 2)
        elif win == 0 and mode == Mode.EXACT:
            self.ruled_out = plies
        elif win == 0:
            job.effort *= 4
            if mode == Mode.FOURS or job.effort > MOST_EFFORT:
                self.jobs.remove(job)

    def result(self, proof: bool) -> Result:
        if not self.found:
            is_finished = self.ruled_out >= self.horizon
            return Neither(self.limits.plies) if is_finished else Unknown(self.ruled_out)
        winner = self.side_of(self.found)
        kind = Win if winner is self.turn else Loss
        if not self.best and self.best_first and (found := self.best_first.search.found):
            search = self.best_first.search
            return kind(
                search.line(found), self.found, False, search.proof(found) if proof else None
            )
        shortest = self.ruled_out >= self.found - 2
        exporter = Exporter(self.position, winner, self.depth_first.memory)
        line = exporter.line(self.best, 2 * self.depth_first.nodes if shortest else 0)
        return kind(line, self.found, shortest, exporter.proof(self.best) if proof else None)
