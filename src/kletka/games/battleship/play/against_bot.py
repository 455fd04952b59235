"""A game of Battleship between a person and a confined bot, under the tournaments' own referee.

The referee asks its players and waits, so each game has a thread, which sleeps in the person's seat
until the page sends a shot.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass

from kletka.errors import InputError
from kletka.game.bots import Bot
from kletka.game.launcher import build
from kletka.game.seats import Decision, Unbuilt
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.referee import referee
from kletka.games.battleship.rules import MISS, SIZE, cell_name
from kletka.games.battleship.transcript import NO_FIELD, Shot, Transcript
from kletka.languages.compile_error import CompileError
from kletka.messages import verbatim
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.process import Process
from kletka.text import decode, printable
from kletka.translation import gettext
from kletka.web.play.call import Answer

# The sandbox's hosts serve one thread at a time. A game holds this, except while the person thinks.
SANDBOX = threading.Lock()


@dataclass(frozen=True)
class _Seat:
    ask: Callable[[bytes], bytes]


class Duel:
    def __init__(self, game: Battleship, bot: Bot, field: str, *, is_first: bool) -> None:
        self._game, self._bot, self._field, self._seat = game, bot, field, int(not is_first)
        self._changed = threading.Condition()  # guards all below
        self._shots: list[Shot] = []
        self._aim: int | None = None  # the person's shot, until it is answered
        self._has_begun = self._is_asked = self._has_resigned = False
        self._end: Answer | Exception | None = None
        threading.Thread(target=self._play, daemon=True).start()

    def state(self) -> Answer:
        """As it is now. The bot's fleet is told only at the end."""
        with self._changed:
            if isinstance(self._end, Exception):
                raise self._end
            shots = [
                {"isYours": shot.player == self._seat, "cell": shot.cell, "answer": shot.answer}
                for shot in self._shots
            ]
            return {
                "bot": self._bot.name,
                "field": self._field,
                "shots": shots,
                "isYourTurn": self._is_asked,
                "end": self._end
                and {
                    **self._end,
                    "detail": self._end["detail"] and printable(str(self._end["detail"])),
                },
            }

    def wait_for_start(self) -> bool:
        """Whether the bot has placed a legal fleet."""
        self._wait_for(lambda: self._has_begun)
        return self._has_begun

    def wait_for_turn(self) -> None:
        self._wait_for(lambda: self._is_asked)

    def fire(self, cell: int) -> None:
        """Returns once this shot is answered, without waiting for the bot's."""
        with self._changed:
            self.wait_for_turn()
            if any((shot.player, shot.cell) == (self._seat, cell) for shot in self._shots):
                raise InputError(
                    gettext("you have already fired at {cell}").format(cell=cell_name(cell))
                )
            self._aim, self._is_asked = cell, False
            self._changed.notify_all()
            self._wait_for(lambda: self._aim != cell)

    def stop(self) -> None:
        with self._changed:
            self._has_resigned, self._is_asked = True, False
            self._changed.notify_all()

    def _wait_for(self, is_so: Callable[[], bool]) -> None:
        """Or for the end of the game, which the bot's time limits bring about."""
        with self._changed:
            self._changed.wait_for(lambda: is_so() or self._end is not None)

    def _ask_person(self, request: bytes) -> bytes:
        word, result, *volley = request.decode().split()
        if word == "init":
            return self._field.encode()
        SANDBOX.release()
        try:
            with self._changed:
                self._begin_turn(result)
                for row, column, answer in zip(
                    volley[::3], volley[1::3], volley[2::3], strict=True
                ):
                    self._shots.append(Shot(1 - self._seat, SIZE * int(row) + int(column), answer))
                self._is_asked = not self._has_resigned
                self._changed.wait_for(lambda: not self._is_asked)
                if self._has_resigned or self._aim is None:
                    raise Forfeit("resigned", verbatim(""))
                return b"%d %d" % divmod(self._aim, SIZE)
        finally:
            SANDBOX.acquire()

    def _begin_turn(self, answer: str) -> None:
        """Either side is asked for a shot. `answer` is for the person's, if one is waiting."""
        with self._changed:
            if self._aim is not None:
                self._shots.append(Shot(self._seat, self._aim, answer))
            self._aim, self._has_begun = None, True
            self._changed.notify_all()

    def _play(self) -> None:
        try:
            with SANDBOX:
                self._finish(*self._referee())
        except Exception as error:  # raised again for the page that is waiting
            with self._changed:
                self._end = error
                self._changed.notify_all()

    def _referee(self) -> tuple[Decision, bytes]:
        built = build(self._bot, self._game.hosting(self._bot))
        bot = Unbuilt(built) if isinstance(built, CompileError) else Process(built)

        def ask_bot(request: bytes) -> bytes:
            if request.startswith(b"move"):
                self._begin_turn(MISS)  # only a miss passes the turn
            return bot.ask(request)

        seats = [_Seat(self._ask_person), _Seat(ask_bot)]
        try:
            decision = referee(seats[::-1] if self._seat else seats, [secrets.randbits(31)] * 2)
        finally:
            _, output = bot.close()
        return decision, output

    def _finish(self, decision: Decision, output: bytes) -> None:
        transcript = Transcript.unpack(decision.transcript)
        field = transcript.fields[1 - self._seat]
        fault = (decision.forfeits or {}).get(1 - self._seat)
        with self._changed:
            self._shots = list(transcript.shots())
            self._end = {
                "youWon": decision.result == self._seat,
                "reason": decision.reason,
                "detail": fault and fault.message,
                "output": printable(decode(output)),
                "field": "" if field == NO_FIELD else field,
            }
            self._changed.notify_all()
