"""A person's game against a bot, which runs in the sandbox as it would in a tournament."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot
from kletka.game.launcher import build
from kletka.game.result import Result
from kletka.game.seats import Decision, Seat, Unbuilt
from kletka.languages.compile_error import CompileError
from kletka.messages import verbatim
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.process import Process
from kletka.text import decode, printable
from kletka.web.play import main_thread
from kletka.web.play.call import Answer

LONGEST_WAIT = 20  # seconds, after which a page asks again


class GameAgainstBot(ABC):
    """A subclass has the rules. It is made, and its methods are run, in the main thread."""

    process: Seat

    def __init__(self, game: ArenaGame, bot: Bot, seat: int) -> None:
        self.bot, self.seat = bot, seat  # the seat is the person's
        self._hosting = game.hosting(bot)
        self._changed = threading.Condition()  # guards all below
        self._position: Answer = {}
        self._is_persons_turn = False
        self._end: tuple[Decision, bytes] | Exception | None = None

    @abstractmethod
    def greet_bot(self) -> None:
        """Whatever comes before the first move."""

    @abstractmethod
    def ask_bot(self) -> None:
        """For one move."""

    @abstractmethod
    def turn(self) -> int | Decision:
        """Who moves, or how the game ended."""

    @abstractmethod
    def position(self, end: Decision | None) -> Answer:
        """For the page: what the person may know. At the end, `end` has what was hidden."""

    def begin(self) -> None:
        built = build(self.bot, self._hosting)
        self.process = Unbuilt(built) if isinstance(built, CompileError) else Process(built)
        self._advance(self.greet_bot)

    def move(self, play: Callable[[], None]) -> Answer:
        """Runs `play` if it is the person's turn, and answers without waiting for the bot."""

        def job() -> Answer:
            if self._is_persons_turn:
                self._advance(play)
            return self.state()

        return main_thread.call(job)

    def stop(self) -> None:
        """The person resigns."""
        resigned = Decision.by_forfeit({self.seat: Forfeit("resigned", verbatim(""))}, b"")
        main_thread.submit(lambda: self._advance(lambda: None, resigned))

    def wait(self, *, for_end: bool = False) -> Answer:
        """Until it is the person's turn."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._end or (self._is_persons_turn and not for_end), LONGEST_WAIT
            )
            return self.state()

    def state(self) -> Answer:
        with self._changed:
            if isinstance(self._end, Exception):
                raise self._end
            end = self._end and self._ending(*self._end) | self._position["end"]
            state = {"bot": self.bot.name, "isYourTurn": self._is_persons_turn, "end": end}
            return self._position | state

    def _ending(self, decision: Decision, output: bytes) -> Answer:
        fault = (decision.forfeits or {}).get(1 - self.seat)
        return {
            "youWon": decision.result == self.seat,
            "isDraw": decision.result is Result.DRAW,
            "reason": decision.reason,
            "detail": fault and printable(str(fault.message)),
            "output": printable(decode(output)),
        }

    def _advance(self, step: Callable[[], None], decided: Decision | None = None) -> None:
        """Each of the bot's moves is a job of its own, so that other games go on in between."""
        if self._end:
            return
        end: tuple[Decision, bytes] | Exception | None = None
        try:
            step()
            turn = decided or self.turn()
            position = self.position(turn if isinstance(turn, Decision) else None)
            if isinstance(turn, Decision):
                end = turn, self.process.close()[1]
        except Exception as error:  # the game's own mistake, or ours; raised again for the page
            position, end = {}, error
            self.process.close()
        with self._changed:
            self._position, self._end = position, end
            self._is_persons_turn = not end and turn == self.seat
            self._changed.notify_all()
        if not (end or self._is_persons_turn):
            main_thread.submit(lambda: self._advance(self.ask_bot))
