"""What the arena asks of a game, and what it gets back."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from kletka.arena.bots import Bot


class Result(IntEnum):
    """The numbers are stored."""

    FIRST_WINS = 0
    SECOND_WINS = 1
    DRAW = 2
    BOTH_LOSE = 3


@dataclass(frozen=True)
class Outcome:
    result: Result
    reason: str
    detail: str
    forfeit: bool  # whether it ended by the loser's fault
    transcript: bytes  # the moves, in the game's own format
    seconds: tuple[float, float]
    output: tuple[bytes, bytes]


class Game(Protocol):
    """A game with its settings. It is pickled for the processes that play."""

    @property
    def name(self) -> str: ...

    @property
    def cores(self) -> int:
        """How many one game needs."""

    def settings(self) -> dict[str, object]:
        """All that could change a result, keyed by command-line option."""

    def builtin(self, name: str) -> Bot: ...

    def belongings(self, bot: Bot) -> list[str]:
        """Names of files that a program may rely on, though its command doesn't name them."""

    def prepare(self, bot: Bot) -> str | None:
        """Builds the bot ahead of its games. Returns the compiler's complaint, if any."""

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int) -> Outcome:
        """`meeting` counts the games that these two have had before this one."""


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
