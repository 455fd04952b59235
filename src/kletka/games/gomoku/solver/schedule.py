"""Shares the time among the searches that look for a win, look for a loss, and rule both out.

Each runs for a slice of nodes. One that is cut off loses little: what it finished is in the table.
"""

import time as clock
from collections.abc import Callable
from dataclasses import dataclass
from math import log2

from kletka.errors import InputError
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Colour, Rule
from kletka.games.gomoku.solver.choices import Mode
from kletka.games.gomoku.solver.export import Exporter
from kletka.games.gomoku.solver.results import Loss, Neither, Progress, Result, Unknown, Win
from kletka.games.gomoku.solver.team import Team

MOST_PLIES = 255
DEFAULT_SECONDS = 10.0
MOST_EFFORT = 2.0**56
MOST_COLLECTIONS = 40  # without a search finishing; past this, its proof doesn't fit in memory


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
) -> Result:
    """Looks for a forced win or loss within `plies`, for up to `time` seconds and `memory` MB.

    With `plies` alone the answer is exact. With neither limit, `time` is 10. Unless `shorten` is
    off, a win is shortened while time lasts. `progress` and `stop` are called many times a second.
    """
    check_limits(plies, time, threads, memory)
    if position.winner() is not None:
        raise InputError(f"the game is already over: {position.ending()}")
    if plies is None and time is None:
        time = DEFAULT_SECONDS
    schedule = _Schedule(position, plies, time, progress, stop)
    team = Team(position, threads, memory, schedule.poll)
    try:
        schedule.run(team, shorten)
    finally:
        del schedule.team  # a cycle would hold the memory until the next garbage collection
    if not schedule.best:
        if schedule.ruled_out < schedule.horizon:
            return Unknown(schedule.ruled_out)
        return Neither(plies)
    found = team.memory.plies(schedule.best)
    winner = schedule.side_of(found)
    shortest = schedule.ruled_out >= found - 2
    exporter = Exporter(position, winner, team.memory)
    return (Win if winner is position.turn else Loss)(
        exporter.line(schedule.best, 2 * team.nodes if shortest else 0),
        found,
        shortest,
        exporter.proof(schedule.best) if proof else None,
    )


def check_limits(plies: int | None, time: float | None, threads: int, memory: int) -> None:
    if plies is not None and not 1 <= plies <= MOST_PLIES:
        raise InputError(f"plies must be from 1 to {MOST_PLIES}, not {plies}")
    if time is not None and not time > 0:
        raise InputError(f"the time must be more than 0 seconds, not {time}")
    if not 1 <= threads <= 256:
        raise InputError(f"threads must be from 1 to 256, not {threads}")
    if not 1 <= memory <= 1 << 20:
        raise InputError(f"the memory must be from 1 to {1 << 20} MB, not {memory}")


@dataclass
class _Job:
    mode: Mode
    attacker: Colour
    share: float
    nodes: float = 0  # used, or counted as used to start the job late
    effort: float = 4


class _Schedule:
    team: Team

    def __init__(
        self,
        position: Position,
        plies: int | None,
        time: float | None,
        progress: Callable[[Progress], object] | None,
        stop: Callable[[], bool] | None,
    ) -> None:
        self.turn, self.time, self.progress, self.stop = position.turn, time, progress, stop
        self.start = clock.monotonic()
        empty = position.size**2 - sum(move is not None for move in position.moves)
        # Black passes when every cell is forbidden.
        longest_game = 2 * empty if position.rule is Rule.RENJU else empty
        self.horizon = min(plies or longest_game, longest_game)
        self.ruled_out = 0
        self.best = 0

    def side_of(self, plies: int) -> Colour:
        return self.turn if plies % 2 else self.turn.other

    def poll(self) -> bool:
        seconds = clock.monotonic() - self.start
        if self.progress:
            found = self.team.memory.plies(self.best) or None
            self.progress(Progress(seconds, self.team.nodes, self.ruled_out, found))
        return bool(self.stop and self.stop()) or (self.time is not None and seconds >= self.time)

    def run(self, team: Team, shorten: bool) -> None:
        self.team = team
        jobs = self.first_jobs()
        collections = 0
        while self.ruled_out < self.horizon and (shorten or not self.best):
            job = min(jobs, key=lambda job: job.nodes / job.share)
            win = self.advance(job)
            if win:
                self.best = win
                self.horizon = team.memory.plies(win) - 2
                jobs = self.shortening_jobs(self.side_of(self.horizon))
            elif win == 0 and job.mode != Mode.EXACT:
                job.effort *= 4
                if job.mode == Mode.FOURS or job.effort > MOST_EFFORT:
                    jobs.remove(job)
            collections = collections + team.memory.full if win is None else 0
            is_stuck = self.time is None and collections > MOST_COLLECTIONS
            if is_stuck or (self.ruled_out > 2 and self.poll()):
                return
            if team.memory.full:
                self.best = team.memory.collect(self.best)

    def first_jobs(self) -> list[_Job]:
        me, other = self.turn, self.turn.other
        if self.time is None:
            # A long exact search gets a little company, so that Ctrl-C has something to show.
            return [_Job(Mode.EXACT, me, 1), _Job(Mode.LIKELY, me, 0.03, 30_000)]
        return [
            _Job(Mode.EXACT, me, 0.05),
            _Job(Mode.FOURS, me, 0.5, 2),
            _Job(Mode.LIKELY, me, 1, 2000),
            _Job(Mode.LIKELY, other, 0.15, 500),
        ]

    def shortening_jobs(self, winner: Colour) -> list[_Job]:
        share = 0.03 if self.time is None else 1
        return [
            _Job(Mode.EXACT, winner, 1),
            _Job(Mode.LIKELY, winner, share),
            _Job(Mode.FOURS, winner, share / 5),
        ]

    def advance(self, job: _Job) -> int | None:
        """Runs one slice of the job. Returns what `Team.run` does."""
        attacker, plies = job.attacker, min(self.horizon, MOST_PLIES)
        if job.mode == Mode.EXACT:
            plies = self.ruled_out + 1
            if self.best and self.side_of(plies) is not attacker:
                plies += 1  # a side that wins by force can't also lose
            attacker = self.side_of(plies)
        else:
            if job.mode == Mode.LIKELY:
                plies = min(plies, 9 + int(1.5 * log2(job.effort)))  # short wins have small proofs
            plies -= self.side_of(plies) is not attacker
        before = self.team.leader.nodes
        allowance = int(max(job.nodes / 2, 500 if self.time else 20_000))
        win = (
            self.team.run(attacker, job.mode, plies, job.effort, self.best, allowance)
            if plies
            else 0
        )
        job.nodes += self.team.leader.nodes - before + 1
        if job.mode == Mode.EXACT and win == 0:
            self.ruled_out = plies
        return win
