"""Battleship in the home tester of Python bots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kletka.game.home import HomeRules, Opponent
from kletka.game.outcome import Record
from kletka.game.seats import Decision
from kletka.games.battleship.home.opponents import OPPONENTS
from kletka.games.battleship.python_host import play
from kletka.games.battleship.referee import referee
from kletka.games.battleship.viewer import VIEWER


@dataclass
class BattleshipAtHome(HomeRules):
    seconds: float
    functions = ("init", "makemove")
    games = 10

    def opponents(self) -> Mapping[str, Opponent]:
        return {f"builtin:{name}": opponent for name, opponent in OPPONENTS.items()}

    def host(self, module: Any, requests: Iterator[str]) -> None:
        play(module, requests)

    def referee(self, seats: Sequence[Any], seeds: tuple[int, int]) -> Decision:
        return referee(seats, seeds)

    def draw(self, record: Record) -> Iterable[str]:
        return VIEWER.draw(record)
