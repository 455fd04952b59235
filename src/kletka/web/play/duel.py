"""A game of Battleship between a person and a confined bot, under the tournaments' own referee.

The referee asks its players and waits, so each game has a thread, which sleeps in the person's seat
until the page sends a shot.
"""

import secrets
import threading

from kletka.arena.bots import Bot
from kletka.arena.launcher import build
from kletka.arena.seats import Unbuilt, Verdict
from kletka.errors import InputError
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.referee import referee
from kletka.games.battleship.rules import SIZE, cell_name
from kletka.games.battleship.transcript import NO_FIELD, Shot, Transcript
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.process import Process
from kletka.text import decode, printable
from kletka.web.play.call import Answer

# The sandbox's hosts serve one thread at a time. A game holds this, except while it waits.
SANDBOX = threading.Condition()


class Duel:
    def __init__(self, game: Battleship, bot: Bot, field: str, *, is_first: bool) -> None:
        self._game, self._bot, self._field, self._seat = game, bot, field, int(not is_first)
        self._shots: list[Shot] = []
        self._aim: int | None = None
        self._is_asked = self._has_resigned = False
        self._end: Answer | Exception | None = None
        threading.Thread(target=self._play, daemon=True).start()

    def state(self) -> Answer:
        """Once it is the person's turn, or the game is over. Only then is the bot's fleet told."""
        with SANDBOX:
            SANDBOX.wait_for(self._is_settled)
            if isinstance(self._end, Exception):
                raise self._end
            shots = [
                {"isYours": shot.player == self._seat, "cell": shot.cell, "answer": shot.answer}
                for shot in self._shots
            ]
            return {"bot": self._bot.name, "field": self._field, "shots": shots, "end": self._end}

    def fire(self, cell: int) -> None:
        with SANDBOX:
            SANDBOX.wait_for(self._is_settled)
            if any((shot.player, shot.cell) == (self._seat, cell) for shot in self._shots):
                raise InputError(f"you have already fired at {cell_name(cell)}")
            self._aim, self._is_asked = cell, False
            SANDBOX.notify_all()

    def stop(self) -> None:
        with SANDBOX:
            self._has_resigned, self._is_asked = True, False
            SANDBOX.notify_all()

    def ask(self, request: bytes) -> bytes:
        """The person's seat."""
        word, result, *volley = request.decode().split()
        if word == "init":
            return self._field.encode()
        if self._aim is not None:
            self._shots.append(Shot(self._seat, self._aim, result))
        for row, column, answer in zip(volley[::3], volley[1::3], volley[2::3], strict=True):
            self._shots.append(Shot(1 - self._seat, SIZE * int(row) + int(column), answer))
        self._is_asked = not self._has_resigned
        SANDBOX.notify_all()
        SANDBOX.wait_for(lambda: not self._is_asked)
        if self._has_resigned or self._aim is None:
            raise Forfeit("resigned", "")
        return b"%d %d" % divmod(self._aim, SIZE)

    def _is_settled(self) -> bool:
        return self._is_asked or self._end is not None

    def _play(self) -> None:
        with SANDBOX:
            try:
                self._end = self._ending(*self._referee())
            except Exception as error:  # raised again for the page that is waiting
                self._end = error
            SANDBOX.notify_all()

    def _referee(self) -> tuple[Verdict, bytes]:
        built = build(self._bot, self._game.hosting(self._bot))
        bot = Unbuilt(built) if isinstance(built, CompileError) else Process(built)
        try:
            players = (bot, self) if self._seat else (self, bot)
            verdict = referee(players, [secrets.randbits(31)] * 2)
        finally:
            _, output = bot.close()
        return verdict, output

    def _ending(self, verdict: Verdict, output: bytes) -> Answer:
        transcript = Transcript.unpack(verdict.transcript)
        self._shots = list(transcript.shots())
        field = transcript.fields[1 - self._seat]
        fault = (verdict.forfeits or {}).get(1 - self._seat)
        return {
            "youWon": verdict.result == self._seat,
            "reason": verdict.reason,
            "detail": fault and printable(fault.detail),
            "output": printable(decode(output)),
            "field": "" if field == NO_FIELD else field,
        }
