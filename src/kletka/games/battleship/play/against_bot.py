"""A game of Battleship between a person and a bot, under the tournaments' own referee.

The referee can't wait for a person. So after each shot it judges the game anew, from the answers
so far, and stops at the first that is missing.
"""

import secrets
from collections.abc import Iterable

from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot
from kletka.game.seats import Decision
from kletka.games.battleship.referee import referee
from kletka.games.battleship.rules import CELLS, SIZE, cell_name, fleet_flaw
from kletka.games.battleship.transcript import NO_FIELD, Transcript
from kletka.messages import verbatim
from kletka.sandbox.faults import Forfeit
from kletka.translation import gettext as _
from kletka.web.play.against_bot import GameAgainstBot
from kletka.web.play.call import Answer, Call

_WAITING = "waiting"


class _RecordedPlayer:
    def __init__(self, answers: Iterable[bytes | Forfeit]) -> None:
        self._answers = iter(answers)
        self.request = b""  # the last

    def ask(self, request: bytes) -> bytes:
        self.request = request
        if isinstance(answer := next(self._answers, Forfeit(_WAITING, verbatim(""))), Forfeit):
            raise answer
        return answer


class BattleshipAgainstBot(GameAgainstBot):
    def __init__(self, game: ArenaGame, bot: Bot, seat: int, call: Call) -> None:
        super().__init__(game, bot, seat)
        self._field, self._seed = call.get("field", str), secrets.randbits(31)
        if len(self._field) != CELLS:
            raise InputError(f"a field has {CELLS} cells")
        if flaw := fleet_flaw(self._field):
            raise InputError(str(flaw.message))
        self._answers: tuple[list[bytes | Forfeit], ...] = ([], [])
        self._add(seat, self._field.encode())

    def _add(self, seat: int, answer: bytes | Forfeit) -> None:
        self._answers[seat].append(answer)
        self._players = list(map(_RecordedPlayer, self._answers))
        self._decision = referee(self._players, [self._seed] * 2)

    def fire(self, cell: int) -> Answer:
        shot, fired = b"%d %d" % divmod(cell, SIZE), self._answers[self.seat]
        if shot in fired:
            raise InputError(_("you have already fired at {cell}").format(cell=cell_name(cell)))
        # Two calls may both get here before either shot is made.
        return self.move(lambda: None if shot in fired else self._add(self.seat, shot))

    def greet_bot(self) -> None:
        self.ask_bot()  # for its fleet

    def ask_bot(self) -> None:
        seat = 1 - self.seat
        try:
            self._add(seat, self.process.ask(self._players[seat].request))
        except Forfeit as forfeit:
            self._add(seat, forfeit)

    def turn(self) -> int | Decision:
        decision = self._decision
        return 1 - decision.result if decision.reason == _WAITING else decision

    def position(self, end: Decision | None) -> Answer:
        transcript = Transcript.unpack(self._decision.transcript)
        shots = [
            {"isYours": shot.player == self.seat, "cell": shot.cell, "answer": shot.answer}
            for shot in transcript.shots()
        ]
        theirs = transcript.fields[1 - self.seat]
        hidden = {"field": "" if theirs == NO_FIELD else theirs}
        return {"field": self._field, "shots": shots, "end": end and hidden}
