"""Gomoku in the home tester."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kletka.game.home import HomeRules, Opponent
from kletka.game.outcome import Record
from kletka.game.seats import Decision
from kletka.games.gomoku.match.gomocup import Brain
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.match.python_host import play
from kletka.games.gomoku.match.referee import referee
from kletka.games.gomoku.rules import Rule, Rules
from kletka.games.gomoku.viewer import VIEWER

LIBRARY = (
    *("kletka.errors", "kletka.gomoku", "kletka.gomoku.position", "kletka.gomoku.rules"),
    *("kletka.games.gomoku.position", "kletka.games.gomoku.rules"),
)


@dataclass
class GomokuAtHome(HomeRules):
    rule: str
    size: int
    times: Mapping[str, Any]  # fields of `Limits`
    draw_after: int
    swap2: bool
    sources: Mapping[str, str]  # of the opponents
    functions = ("makemove",)
    games = 4
    seconds = math.inf

    def opponents(self) -> Mapping[str, Opponent]:
        return {name: text.encode() for name, text in self.sources.items()}

    def host(self, module: Any, requests: Iterator[str]) -> None:
        play(module, requests)

    def referee(self, seats: Sequence[Any], seeds: tuple[int, int]) -> Decision:
        rules = Rules(Rule(self.rule), self.size)

        def start(side: int, seat: Any) -> Brain:
            seat.send(b"init %d\n" % seeds[side])
            (brain := Brain(seat, Limits(**self.times))).start(rules)
            return brain

        return referee(seats, start, rules, (), self.draw_after, self.swap2)

    def draw(self, record: Record) -> Iterable[str]:
        return VIEWER.draw(record)
