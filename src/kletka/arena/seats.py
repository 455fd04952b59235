"""Seats two bots for one game, and turns what the referee decided into its outcome."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Outcome, Result
from kletka.arena.launcher import Build, Hosting, build
from kletka.errors import MachineError
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.host import Launch
from kletka.sandbox.process import Process
from kletka.text import decode


@dataclass(frozen=True)
class Unbuilt:
    """Takes the seat of a bot that didn't compile."""

    error: CompileError

    def forfeit(self) -> Forfeit:
        return Forfeit("compile", self.error.headline)

    def ask(self, request: bytes) -> bytes:
        raise self.forfeit()

    def close(self) -> tuple[float, bytes]:
        return 0.0, self.error.message[:2048]


Seat = Process | Unbuilt

# Programs that stay running between games.
_resting: dict[Bot, Process] = {}


@dataclass(frozen=True)
class Verdict:
    result: Result
    transcript: bytes
    reason: str
    detail: str = ""
    forfeits: Mapping[int, Forfeit] | None = None  # by player
    seconds: tuple[float, float] | None = None  # where it isn't CPU time that counts
    was_delayed: bool = False  # by the machine, in a way that may have changed a move

    @classmethod
    def by_forfeit(cls, forfeits: Mapping[int, Forfeit], transcript: bytes) -> "Verdict":
        loser = min(forfeits)
        result = Result.BOTH_LOSE if len(forfeits) == 2 else Result(1 - loser)
        return cls(result, transcript, forfeits[loser].reason, forfeits=forfeits)


def play(
    bots: Sequence[Bot],
    hostings: Sequence[Hosting],
    referee: Callable[[list[Seat]], Verdict],
    *,
    reuse: bool = False,
) -> Outcome:
    """A game that the machine disturbed is played once more.

    With `reuse`, programs that end a game without fault stay running for the next one.
    """
    for is_last_try in (False, True):
        builds = list(map(build, bots, hostings))
        try:
            verdict, used = _play_once(bots, builds, referee, reuse)
        except FileNotFoundError:
            if is_last_try:
                raise
            continue  # the cache was emptied as the game began
        if verdict.forfeits and not all(b.is_intact() for b in builds if isinstance(b, Launch)):
            continue
        if is_last_try or not verdict.was_delayed:
            return _outcome(bots, verdict, used)
    raise MachineError("compiled bots are being deleted from the cache while they play")


def _play_once(
    bots: Sequence[Bot],
    builds: Sequence[Build],
    referee: Callable[[list[Seat]], Verdict],
    reuse: bool,
) -> tuple[Verdict, list[tuple[float, bytes]]]:
    seats: list[Seat] = []
    staying = False
    try:
        for bot, built in zip(bots, builds, strict=True):
            seats.append(Unbuilt(built) if isinstance(built, CompileError) else _seat(bot, built))
        while _resting:
            _resting.popitem()[1].close()
        verdict = referee(seats)
        staying = reuse and not verdict.forfeits
    finally:
        used = [_leave(bot, seat, staying) for bot, seat in zip(bots, seats, strict=False)]
    return verdict, used


def _outcome(bots: Sequence[Bot], verdict: Verdict, used: Sequence[tuple[float, bytes]]) -> Outcome:
    faults = (verdict.forfeits or {}).items()
    return Outcome(
        result=verdict.result,
        reason=verdict.reason,
        detail="; ".join(f"{bots[side].name}: {f.detail}" for side, f in faults) or verdict.detail,
        forfeit=bool(faults),
        transcript=verdict.transcript,
        seconds=verdict.seconds or (used[0][0], used[1][0]),
        output=(used[0][1], used[1][1]),
    )


def _seat(bot: Bot, launch: Launch) -> Process:
    if not _resting or (process := _resting.pop(bot, None)) is None:
        return Process(launch)
    process.follow()
    return process


def _leave(bot: Bot, seat: Seat, staying: bool) -> tuple[float, bytes]:
    if (
        staying
        and isinstance(seat, Process)
        and bot.kind is not Kind.PYTHON
        and bot not in _resting
    ):
        _resting[bot] = seat
        return seat.rest()
    return seat.close()


def complaint(bot: Bot, hosting: Hosting) -> str | None:
    """Why the bot doesn't compile. Python is compiled by its host, confined like all else."""
    if isinstance(built := build(bot, hosting), CompileError):
        return decode(built.message)
    if bot.kind is not Kind.PYTHON:
        return None
    process, problem = Process(built), None
    try:
        process.ask(b"compile\n")
    except Forfeit as forfeit:
        problem = forfeit.detail
    finally:
        output = process.close()[1]
    return problem and f"error: {problem}\n{decode(output)}"
