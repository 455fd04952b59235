"""Plays the home tester's games, with the seeds that `kletka check` would give them."""

import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any

from kletka.arena.schedule import Fixture, fixtures
from kletka.game.home import HomeRules, Opponent
from kletka.game.outcome import Record
from kletka.game.seats import outcome
from kletka.languages.python.runtime import SentModules, load, report, seed_numpy
from kletka.sandbox.faults import Forfeit
from kletka.tester.home.seat import GameOver, HomeSeat
from kletka.translation import gettext as _


@dataclass
class Games:
    rules: HomeRules
    path: Path  # the bot's
    code: CodeType
    seed: int
    is_timed: bool
    # Debuggers, and libraries that draw, work best there.
    run_in_main_thread: Callable[[Callable[[], None]], None]
    is_stuck: bool = False  # the bot ran out of time, and is still running

    def schedule(self, games: int) -> Iterator[tuple[Fixture, Opponent]]:
        for name, opponent in self.rules.opponents().items():
            pair: list[Any] = [SimpleNamespace(name=each) for each in (self.path.stem, name)]
            yield from ((fixture, opponent) for fixture in fixtures(pair, games))

    def play(self, number: int, fixture: Fixture, opponent: Opponent) -> Record:
        self._forget_modules()
        own = HomeSeat(
            partial(self._host, self.code), self.rules.seconds if self.is_timed else None
        )
        other = HomeSeat(partial(self._host, opponent), None)
        names = fixture.bots[0].name, fixture.bots[1].name
        seated = [own, other] if names[0] == self.path.stem else [other, own]
        self.run_in_main_thread(own.run)
        threading.Thread(target=other.run, daemon=True).start()
        try:
            decision = self.rules.referee(seated, fixture.seeds(self.seed))
        finally:
            used = [seat.close() for seat in seated]
        self.is_stuck = own.is_running
        return Record(number, names, outcome(decision, used))

    def where_it_is(self) -> list[str]:
        """The lines that the bot is running."""
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        own = [each for each in traceback.extract_stack(frame) if each.filename == str(self.path)]
        return [_("It was here:"), "".join(traceback.format_list(own)).rstrip()] if own else []

    def _host(self, bot: CodeType | Opponent, requests: Iterator[str]) -> None:
        seed = int(next(requests).split()[1])
        random.seed(seed)
        try:
            self.rules.host(self._load(bot, seed), requests)
        except (Forfeit, GameOver, KeyboardInterrupt):
            raise
        except BaseException as error:
            report(error, str(self.path), "")

    def _load(self, bot: CodeType | Opponent, seed: int) -> object:
        if isinstance(bot, bytes):
            bot = compile(bot, "<opponent>", "exec")
        elif not isinstance(bot, CodeType):
            return bot(seed)
        elif b"numpy" in self.path.read_bytes():
            with suppress(ImportError):  # the bot's own import will name its line
                import_module("numpy.random")
            seed_numpy(seed)
        return load(bot, self.rules.functions, "")

    def _forget_modules(self) -> None:
        """In a contest each game has a new process, so the bot's other files start afresh too."""
        for name, module in list(sys.modules.items()):
            place = self.path.parent / name.partition(".")[0]
            file = str(getattr(module, "__file__", ""))
            is_games = isinstance(getattr(module, "__loader__", None), SentModules)
            if is_games or file.startswith((f"{place}.py", f"{place}{os.sep}")):
                del sys.modules[name]
