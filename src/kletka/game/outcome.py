"""What is known of a finished game."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kletka.game.result import Result
from kletka.messages import Message, Phrase, joined, verbatim

_BY_BOT = Phrase("by-bot", "{bot}: {fault}")
_REASONS = {
    "sunk": Phrase("reason-sunk", "sunk"),
    "five": Phrase("reason-five", "five"),
    "won": Phrase("reason-won", "won"),
    "draw": Phrase("reason-draw", "draw"),
    "compile": Phrase("reason-compile", "compile"),
    "fleet": Phrase("reason-fleet", "fleet"),
    "move": Phrase("reason-move", "move"),
    "time": Phrase("reason-time", "time"),
    "memory": Phrase("reason-memory", "memory"),
    "crash": Phrase("reason-crash", "crash"),
    "violation": Phrase("reason-violation", "violation"),
}


def reason_word(reason: str) -> Message:
    return _REASONS[reason]() if reason in _REASONS else verbatim(reason)


class Fault(NamedTuple):
    reason: str  # such as `time` or `crash`
    message: Message


@dataclass(frozen=True)
class Outcome:
    result: Result
    reason: str
    transcript: bytes  # the moves, in the game's own format
    seconds: tuple[float, float]
    output: tuple[bytes, bytes]
    faults: tuple[Fault | None, Fault | None] = (None, None)  # by seat
    note: Message | None = None  # on an ending that was nobody's fault

    @property
    def forfeit(self) -> bool:
        return self.faults != (None, None)

    def seen_by(self, seat: int | None) -> "Outcome":
        """Without any other seat's output, or the words of its fault. A stranger has no seat."""
        first, second = (
            fault if side == seat or fault is None else Fault(fault.reason, verbatim(""))
            for side, fault in enumerate(self.faults)
        )
        output = (self.output[0] if seat == 0 else b"", self.output[1] if seat == 1 else b"")
        return replace(self, faults=(first, second), output=output)


@dataclass(frozen=True)
class Record:
    """A finished game of a tournament."""

    number: int
    players: tuple[str, str]
    outcome: Outcome

    @property
    def winner(self) -> str | None:
        result = self.outcome.result
        return self.players[result] if result <= Result.SECOND_WINS else None

    @property
    def detail(self) -> Message:
        """Why it ended as it did, if that needs saying."""
        faults = zip(self.players, self.outcome.faults, strict=True)
        blamed = [_BY_BOT(bot=name, fault=fault.message) for name, fault in faults if fault]
        return joined(blamed) if blamed else self.outcome.note or verbatim("")
