"""Seats two bots for one game, and turns what the referee decided into its outcome."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from kletka.errors import MachineError
from kletka.game.bots import Bot
from kletka.game.launcher import Build, Hosting, build
from kletka.game.outcome import Fault, Outcome
from kletka.game.result import Result
from kletka.languages.compile_error import CompileError
from kletka.messages import Message
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.process import Process
from kletka.translation import gettext as _


@dataclass(frozen=True)
class Unbuilt:
    """Takes the seat of a bot that didn't compile."""

    error: CompileError
    was_unwatched = False

    def forfeit(self) -> Forfeit:
        return Forfeit("compile", self.error.headline())

    def ask(self, request: bytes) -> bytes:
        raise self.forfeit()

    def mark(self, move: int) -> None:
        pass

    def close(self) -> tuple[float, bytes]:
        return 0.0, self.error.output[:2048]


Seat = Process | Unbuilt

# Programs that stay running between games.
_resting: dict[Bot, Process] = {}


@dataclass(frozen=True)
class Decision:
    """The referee's."""

    result: Result
    transcript: bytes
    reason: str
    note: Message | None = None
    forfeits: Mapping[int, Forfeit] | None = None  # by player
    seconds: tuple[float, float] | None = None  # where it isn't CPU time that counts

    @classmethod
    def by_forfeit(cls, forfeits: Mapping[int, Forfeit], transcript: bytes) -> "Decision":
        loser = min(forfeits)
        result = Result.BOTH_LOSE if len(forfeits) == 2 else Result(1 - loser)
        return cls(result, transcript, forfeits[loser].reason, forfeits=forfeits)


def play(
    bots: Sequence[Bot],
    hostings: Sequence[Hosting],
    referee: Callable[[list[Seat]], Decision],
) -> Outcome:
    """A game that the machine disturbed is played once more.

    While we are stopped a bot isn't: its own clock runs, and its threads use up its CPU time.
    A reused bot that ends a game without fault stays running for the next one.
    """
    for is_last_try in (False, True):
        builds = list(map(build, bots, hostings))
        try:
            decision, used, was_unwatched = _play_once(bots, builds, referee, hostings)
        except FileNotFoundError:
            if is_last_try:
                raise
            continue  # the cache was emptied as the game began
        if decision.forfeits and not all(b.is_intact() for b in builds if isinstance(b, Launch)):
            continue
        if is_last_try or not was_unwatched:
            return outcome(decision, used)
    raise MachineError(_("compiled bots are being deleted from the cache while they play"))


def _play_once(
    bots: Sequence[Bot],
    builds: Sequence[Build],
    referee: Callable[[list[Seat]], Decision],
    hostings: Sequence[Hosting],
) -> tuple[Decision, list[tuple[float, bytes]], bool]:
    seats: list[Seat] = []
    staying = False
    try:
        for bot, built in zip(bots, builds, strict=True):
            seats.append(Unbuilt(built) if isinstance(built, CompileError) else _seat(bot, built))
        while _resting:
            _resting.popitem()[1].close()
        decision = referee(seats)
        was_unwatched = any(seat.was_unwatched for seat in seats)
        staying = not decision.forfeits
    finally:
        used = [
            _leave(bot, seat, staying and hosting.reused)
            for bot, seat, hosting in zip(bots, seats, hostings, strict=False)
        ]
    return decision, used, was_unwatched


def outcome(decision: Decision, used: Sequence[tuple[float, bytes]]) -> Outcome:
    faults = {side: Fault(f.reason, f.message) for side, f in (decision.forfeits or {}).items()}
    return Outcome(
        result=decision.result,
        reason=decision.reason,
        transcript=decision.transcript,
        seconds=decision.seconds or (used[0][0], used[1][0]),
        output=(used[0][1], used[1][1]),
        faults=(faults.get(0), faults.get(1)),
        note=decision.note,
    )


def _seat(bot: Bot, launch: Launch) -> Process:
    if not _resting or (process := _resting.pop(bot, None)) is None:
        return Process(launch)
    if process.launch is not launch:  # it was started with other limits, or for another game
        process.close()
        return Process(launch)
    process.follow()
    return process


def _leave(bot: Bot, seat: Seat, staying: bool) -> tuple[float, bytes]:
    if staying and isinstance(seat, Process) and bot not in _resting:
        _resting[bot] = seat
        return seat.rest()
    return seat.close()
