"""Battleship as the arena sees it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import Any, Self

from kletka import options
from kletka.game import seats
from kletka.game.arena_game import ArenaGame, TestGame
from kletka.game.bots import Bot, Kind
from kletka.game.home import HomeSetup
from kletka.game.launcher import Hosting
from kletka.game.outcome import Outcome
from kletka.game.statements import read_starters, read_statement
from kletka.games.battleship import cpp_module
from kletka.games.battleship.builtin import BUILTINS, builtin_source
from kletka.games.battleship.grid import draw_grid
from kletka.games.battleship.home.cpp import cpp_tester
from kletka.games.battleship.home.rules import BattleshipAtHome
from kletka.games.battleship.referee import referee
from kletka.games.battleship.rules import fleet_flaw
from kletka.games.battleship.transcript import NO_FIELD, Transcript
from kletka.games.battleship.viewer import VIEWER, BattleshipViewer
from kletka.languages.cpp import findings
from kletka.messages import Message, Phrase, verbatim
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.policy import MB, MEMORY_LIMIT, SOURCE_LIMIT

_FOLDER = Path(__file__).parent
_PACKAGE = str(_FOLDER.parents[1])  # a module needs none of it, and the built-in bots are there
_SANITIZED_GAMES = 2
_FIXED_FLEET = Phrase(
    "fixed-fleet",
    "A replay shows only as much of the opponent's fleet as one's own shots found. But those add "
    "up: a fleet that is the same in every game will be learned, so place yours at random.",
)


@dataclass(frozen=True)
class _MarkingSeat:
    """Marks each shot in the bot's output. The referee's own loop is too hot for that."""

    seat: seats.Seat
    shots: Iterator[int]  # shared by both seats

    def ask(self, request: bytes) -> bytes:
        if request.startswith(b"move"):
            self.seat.mark(next(self.shots))
        return self.seat.ask(request)


@dataclass(frozen=True)
class Battleship(ArenaGame):
    seconds: float = 10.0
    trusted: bool = False
    sanitized: frozenset[Bot] = frozenset()  # built with the compiler's run-time checks
    memory: int = MEMORY_LIMIT
    source_limit: int = SOURCE_LIMIT
    name = "battleship"

    def options(self) -> Sequence[options.Option]:
        return [options.CPU_TIME, options.MEMORY, options.SOURCE_SIZE]

    def configured(self, values: Mapping[str, Any], *, trusted: bool = False) -> Self:
        seconds, memory = values.get("time", self.seconds), values.get("memory", self.memory // MB)
        game = replace(self, seconds=seconds, memory=memory * MB, trusted=trusted)
        return replace(game, source_limit=self._source_limit(values))

    def settings(self) -> dict[str, object]:
        # The first release had no such setting, and its tournaments must still match.
        memory = {} if self.memory == MEMORY_LIMIT else {"memory": self.memory // MB}
        return {"time": self.seconds, "trust": self.trusted, **memory, **self._source_setting()}

    def viewer(self) -> BattleshipViewer:
        return VIEWER

    def statement(self, language: str) -> str:
        return read_statement(_FOLDER, language, {})

    def starters(self) -> Mapping[str, bytes]:
        return read_starters(_FOLDER)

    def home_setup(self) -> HomeSetup:
        return HomeSetup(BattleshipAtHome, {"seconds": self.seconds})

    def own_home_testers(self) -> Mapping[str, Callable[[], bytes]]:
        return {"tester.cpp": partial(cpp_tester, self.seconds)}

    def builtins(self) -> Sequence[str]:
        return BUILTINS

    def _builtin(self, name: str) -> Bot:
        return Bot(name, Kind.CPP, builtin_source(name), f"{name}.cpp")

    def solutions(self) -> Mapping[str, bytes]:
        return {"champion.cpp": builtin_source("champion")}

    def hosting(self, bot: Bot) -> Hosting:
        return self._hostings[bool(self.sanitized) and bot in self.sanitized]

    @cached_property
    def _hostings(self) -> list[Hosting]:
        host = "kletka.games.battleship.python_host"
        modules = (cpp_module.launch, cpp_module.launch_sanitized)
        hosting = Hosting(host, self.seconds, self.memory, self.trusted, hidden=(_PACKAGE,))
        hosting = replace(hosting, source_limit=self.source_limit)
        return [replace(hosting, cpp_module=each) for each in modules]

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        hostings = [self.hosting(bot) for bot in bots]

        def decide(seated: list[seats.Seat]) -> seats.Decision:
            if any(bot.marks_moves for bot in bots):
                shots = count(1)
                return referee([_MarkingSeat(seat, shots) for seat in seated], seeds)
            return referee(seated, seeds)

        return seats.play(bots, hostings, decide)

    def ladder_warning(self) -> Message:
        return _FIXED_FLEET()

    def explain(self, bot: Bot, games: Sequence[TestGame]) -> Iterator[Message]:
        last, side = games[-1].record.outcome, games[-1].bots.index(bot)
        field, fault = Transcript.unpack(last.transcript).fields[side], last.faults[side]
        if field != NO_FIELD and (flaw := fleet_flaw(field)):
            yield verbatim("\n".join(["", *draw_grid(field, flaw.cells)]))
        if bot.kind is not Kind.CPP or cpp_module.prebuilt_name(bot):
            return
        files, main = bot.files(self.source_limit)
        file_name = main if len(files) > 1 else bot.file_name
        yield from findings.loop_warnings(cpp_module.library(bot, self.hosting(bot)), file_name)
        if not (IS_PORTABLE or (fault and fault.reason == "time")):
            checked = replace(self, sanitized=frozenset([bot]))
            outputs = (
                checked.play(game.bots, game.seeds).output[game.bots.index(bot)]
                for game in games[-_SANITIZED_GAMES:]
            )
            yield from findings.sanitizer_errors(outputs, file_name, files[main])


GAME = Battleship()
