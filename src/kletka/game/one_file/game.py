"""A game of one file, as the arena sees it."""

import json
import os
import shlex
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self, cast

from kletka import options
from kletka.errors import InputError
from kletka.game import seats
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind
from kletka.game.home import HomeSetup
from kletka.game.launcher import Hosting, build
from kletka.game.one_file import source as game_file
from kletka.game.one_file.home import OneFileAtHome
from kletka.game.one_file.match import Match
from kletka.game.one_file.mistakes import GameError, blaming_author
from kletka.game.one_file.python_host import RULES_MODULE, SETTINGS_MODULE
from kletka.game.one_file.referee import match_seed, referee
from kletka.game.one_file.source import Setting
from kletka.game.one_file.viewer import OneFileViewer
from kletka.game.outcome import Outcome
from kletka.game.rules import Game
from kletka.game.statements import filled, read_starters, read_statement
from kletka.languages.compile_error import CompileError
from kletka.languages.python.modules import installed_packages
from kletka.options import Option
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.policy import MB, MEMORY_LIMIT, SOURCE_LIMIT
from kletka.sandbox.process import Process
from kletka.text import decode, read_head, read_text
from kletka.translation import LANGUAGES
from kletka.translation import gettext as _

FILE_LIMIT = 1 * MB

_FOLDER = Path(__file__).parent
# The options of tournaments, and the keys of a contest's problem.
_RESERVED = {
    *("game", "games", "time", "memory", "seed", "jobs", "out", "json", "trust", "help", "file"),
    *("sprt", "swiss", "gauntlet", "cluster", "repair", "reuse", "name", "package", "compilers"),
    "title",
    "house",
    "source_size",
}
_RANDOM = "import random\n\n\ndef makemove(view, moves):\n    return random.choice(moves)\n"
_AUTHORS = "def makemove(view, moves, game):\n    return game.{}(view, moves)\n"
_ALIAS = f"import sys, {RULES_MODULE}\nsys.modules[__name__] = {RULES_MODULE}"
_PARSERS: dict[type, Any] = {int: options.integer, float: options.number, str: str, bool: None}


@dataclass(frozen=True)
class OneFileGame(ArenaGame):
    file_name: str
    source: str = field(repr=False)
    values: tuple[tuple[str, Setting], ...]  # of the game's own settings
    seconds: float = 10.0
    memory: int = MEMORY_LIMIT
    trusted: bool = False
    reuse: bool = False
    name: str = ""
    source_limit: int = SOURCE_LIMIT

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.of(game_file.normalised(read_text(str(path), FILE_LIMIT)), path.name)

    @classmethod
    def of(cls, source: str, file_name: str) -> Self:
        defaults = game_file.default_settings(game_file.game_class(source, file_name))
        game_file.require_whole(source, file_name)
        _require_usable_names(defaults, file_name)
        name = Path(file_name).stem.replace("_", "-")
        return cls(file_name, source, tuple(defaults.items()), name=name).configured({})

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def rules(self) -> Game:
        with blaming_author(self.file_name):
            return game_file.game_class(self.source, self.file_name)(**dict(self.values))

    def options(self) -> Sequence[Option]:
        own = [
            Option(name.replace("_", "-"), _PARSERS[type(value)], _default(value), "VALUE")
            for name, value in self.values
        ]
        return [options.CPU_TIME, options.MEMORY, options.SOURCE_SIZE, options.REUSE, *own]

    def configured(self, values: Mapping[str, Any], *, trusted: bool = False) -> Self:
        own = tuple((name, values.get(name.replace("_", "-"), v)) for name, v in self.values)
        seconds, memory = values.get("time", self.seconds), values.get("memory", self.memory // MB)
        game = replace(self, values=own, seconds=seconds, memory=memory * MB, trusted=trusted)
        game = replace(
            game, reuse=values.get("reuse", self.reuse), source_limit=self._source_limit(values)
        )
        game.rules  # noqa: B018 - so that it refuses bad settings now
        return game

    def settings(self) -> dict[str, object]:
        own = {name.replace("_", "-"): value for name, value in self.values}
        limits: dict[str, object] = {
            "time": self.seconds,
            "memory": self.memory // MB,
            "trust": self.trusted,
        }
        limits |= self._source_setting()
        return {**own, **limits, "reuse": self.reuse, "file": self.stored_file()}

    def stored_file(self) -> dict[str, Any]:
        titles = {code: self._title_and_statement(code)[0] for code in LANGUAGES}
        values = dict(self.values)
        return {"name": self.file_name, "source": self.source, "values": values, "titles": titles}

    def _title_and_statement(self, language: str) -> tuple[str, str]:
        return game_file.title_and_statement(type(self.rules), language)

    def viewer(self) -> OneFileViewer:
        return OneFileViewer(self.stored_file(), trusted=True)

    def statement(self, language: str) -> str:
        match = self.match(seed=0)
        with match.guarded():
            first = {"view": match.view(match.turn()), "moves": ", ".join(match.moves()[:20])}
        limits = {"seconds": self.seconds, "megabytes": self.memory // MB}
        for_bots = read_statement(_FOLDER, language, first | limits)
        return f"{self.own_statement(language)}\n\n{for_bots}"

    def own_statement(self, language: str) -> str:
        """As its author wrote it, without what is said of every game's bots."""
        return filled(self._title_and_statement(language)[1], game_file.field_values(self.rules))

    def starters(self) -> Mapping[str, bytes]:
        return read_starters(_FOLDER)

    def home_setup(self) -> HomeSetup:
        """An author's bots are secret; of a bundled game's, the strongest is left out."""
        given = game_file.lower_bots(type(self.rules)) if game_file.is_bundled(self.source) else []
        source = game_file.without_bots(self.source, kept=tuple(given))
        authors = {name: _AUTHORS.format(game_file.BOT_PREFIX + name) for name in given}
        arguments = {
            "file_name": self.file_name,
            "source": source,
            "values": dict(self.values),
            "seconds": self.seconds,
            "builtins": {"random": _RANDOM, **authors},
        }
        modules = dict(self._hostings[0].python_modules) | {RULES_MODULE: source}
        return HomeSetup(OneFileAtHome, arguments, ("kletka.game", "kletka.errors"), modules)

    def builtins(self) -> Sequence[str]:
        return list(dict.fromkeys(["random", *game_file.bot_names(type(self.rules))]))

    def _builtin(self, name: str) -> Bot:
        is_authors = name in game_file.bot_names(type(self.rules))
        code = _AUTHORS.format(game_file.BOT_PREFIX + name) if is_authors else _RANDOM
        return Bot(name, Kind.PYTHON, code.encode(), f"{name}.py", origin=f"builtin:{name}")

    def hosting(self, bot: Bot) -> Hosting:
        return self._hostings[bot.origin.startswith("builtin:")]

    @cached_property
    def _hostings(self) -> tuple[Hosting, Hosting]:
        """For entries, and for built-in bots."""
        values = json.dumps(dict(self.values))
        instance = f"{RULES_MODULE}.{type(self.rules).__name__}(**json.loads({values!r}))"
        modules = {
            SETTINGS_MODULE: f"import json, {RULES_MODULE}\ngame = {instance}",
            Path(self.file_name).stem: _ALIAS,
        }
        plain = Hosting(
            "kletka.game.one_file.python_host",
            self.seconds,
            self.memory,
            self.trusted,
            reused=self.reuse,
            source_limit=self.source_limit,
            hidden=(game_file.BUNDLED_GAMES,),
            python_path=installed_packages() if game_file.needs_packages(self.source) else (),
        )
        entry, builtin = (
            replace(plain, python_modules=(*modules.items(), (RULES_MODULE, source)))
            for source in (game_file.without_bots(self.source), self.source)
        )
        return entry, builtin

    def match(self, seed: int) -> Match:
        return Match(self.rules, self.file_name, seed)

    @cached_property
    def announced_settings(self) -> str:
        """As the protocol's first line has them."""
        return " ".join(
            f"{name}={shlex.quote(' '.join(str(v).split()))}" for name, v in self.values
        )

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        def decide(seated: list[seats.Seat]) -> seats.Decision:
            return referee(self.match(match_seed(seeds)), seated, seeds, self.announced_settings)

        return seats.play(bots, [self.hosting(bot) for bot in bots], decide)

    def prepare(self, bot: Bot) -> CompileError | None:
        names = (b"game", Path(self.file_name).stem.encode())
        if bot.kind is Kind.PYTHON and any(name in bot.text for name in names):
            # Or a bot that uses the rules would lose for their failure to load in its sandbox.
            self.ask_trial_bot("def makemove(view, moves, game): return 1")
        return super().prepare(bot)

    def ask_trial_bot(self, source: str) -> str:
        """Its first answer. It is ours and hosted as an entry, so any fault is the game's."""
        return _trial_answer(source, self._hostings[0], self.file_name)

    def require_playable(self, bots: Sequence[Bot]) -> None:
        for bot in bots:
            if bot.kind is Kind.PYTHON and game_file.is_game_file(bot.source):
                raise InputError(
                    _("{file_name} is a game, not a bot; keep it out of their folder").format(
                        file_name=bot.file_name
                    )
                )


def python_source(word: str) -> bytes:
    """In UTF-8, if this word of a command names a Python file. Otherwise it is empty."""
    is_python = word.lower().endswith(".py") and os.path.isfile(word)  # noqa: PTH113 - never raises
    return decode(read_head(word, FILE_LIMIT)).encode() if is_python else b""


def _require_usable_names(settings: Mapping[str, Setting], file_name: str) -> None:
    flags = {"reuse", *(name for name, value in settings.items() if isinstance(value, bool))}
    for name in settings:
        if name in _RESERVED:
            raise GameError(
                _("{file_name}: kletka has a setting {name}; rename the game's").format(
                    file_name=file_name, name=name
                )
            )
        if name.startswith("no_") and not flags.isdisjoint((name, name.removeprefix("no_"))):
            raise GameError(
                _("{file_name}: --no-NAME turns a setting off, so rename {name}").format(
                    file_name=file_name, name=name
                )
            )


@lru_cache(maxsize=16)
def _trial_answer(source: str, hosting: Hosting, file_name: str) -> str:
    bot = Bot("trial", Kind.PYTHON, source.encode(), "trial.py")
    launch = cast(Launch, build(bot, replace(hosting, seconds=60)))
    with closing(Process(launch)) as process:
        try:
            return process.ask(b"init 0 0\nturn 0 0\n").decode(errors="replace")
        except Forfeit as forfeit:
            cause = forfeit.message.find("text") or str(forfeit.message)
            cause = cause.rpartition("GameError: ")[2].replace(f"{RULES_MODULE}.py", file_name)
            raise GameError(
                _("{file_name} doesn't work in a bot's sandbox: {cause}").format(
                    file_name=file_name, cause=cause
                )
            ) from None


def _default(value: object) -> str:
    return _("default: {value}").format(value=value)
