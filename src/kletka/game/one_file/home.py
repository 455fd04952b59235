"""A game of one file in the home tester."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kletka.game.home import HomeRules, Opponent
from kletka.game.one_file.frames import frames
from kletka.game.one_file.match import Match
from kletka.game.one_file.python_host import play
from kletka.game.one_file.referee import match_seed, referee
from kletka.game.one_file.source import game_class
from kletka.game.one_file.transcript import Transcript
from kletka.game.one_file.viewer import move_lists, side_by_side
from kletka.game.outcome import Record
from kletka.game.rules import Game
from kletka.game.seats import Decision


@dataclass
class OneFileAtHome(HomeRules):
    file_name: str
    source: str
    values: Mapping[str, Any]
    seconds: float
    builtins: Mapping[str, str]  # their sources
    functions = ("makemove",)
    games = 10

    def opponents(self) -> Mapping[str, Opponent]:
        return {f"builtin:{name}": text.encode() for name, text in self.builtins.items()}

    def host(self, module: Any, requests: Iterator[str]) -> object:
        return play(module, requests)

    def referee(self, seats: Sequence[Any], seeds: tuple[int, int]) -> Decision:
        return referee(Match(self._rules(), self.file_name, match_seed(seeds)), seats, seeds, "")

    def draw(self, record: Record) -> Iterable[str]:
        game = Transcript.unpack(record.outcome.transcript)
        ending = frames(self._rules(), self.file_name, game, None)[-1]
        return [*side_by_side(ending), "", *move_lists(record, game)]

    def _rules(self) -> Game:
        return game_class(self.source, self.file_name)(**self.values)
