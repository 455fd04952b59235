"""Gomoku as the arena sees it."""

import hashlib
import math
import pickle
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from kletka.errors import InputError
from kletka.game import seats
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind
from kletka.game.home import HomeSetup
from kletka.game.launcher import Hosting, build
from kletka.game.outcome import Outcome
from kletka.game.statements import read_starters, read_statement
from kletka.games.gomoku.home import LIBRARY, GomokuAtHome
from kletka.games.gomoku.match.builtin import builtin, builtin_names
from kletka.games.gomoku.match.compliance import answers_start, examine, needs_cr
from kletka.games.gomoku.match.gomocup import Brain
from kletka.games.gomoku.match.limits import EngineOption, Limits
from kletka.games.gomoku.match.openings import Opening, opening_for, read_openings
from kletka.games.gomoku.match.options import OPTIONS
from kletka.games.gomoku.match.referee import referee
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.rules import Rule, Rules
from kletka.games.gomoku.viewer import VIEWER, GomokuViewer
from kletka.languages import commands
from kletka.messages import Message
from kletka.options import Option
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.policy import KB, MB, SOURCE_LIMIT
from kletka.sandbox.process import Process
from kletka.translation import gettext as _

_FOLDER = Path(__file__).parent
_PYTHON_HOST = "kletka.games.gomoku.match.python_host"
_PLAYERS = tuple(str(_FOLDER / name) for name in ("engine", "solver", "training", "match/bots"))

# Engines that forfeited a game, and then were found to need CR LF.
_needing_cr: set[Bot] = set()


@dataclass(frozen=True)
class Gomoku(ArenaGame):
    rules: Rules = field(default_factory=lambda: Rules(Rule.FREESTYLE, 15))
    limits: Limits = field(default_factory=Limits)
    engine_options: tuple[EngineOption, ...] = ()
    openings: tuple[Opening, ...] = ()
    draw_after: int | None = None
    trusted: bool = False
    reuse: bool = False
    source_limit: int = SOURCE_LIMIT
    swap2: bool = False
    name = "gomoku"
    test_games = 4

    def __reduce__(self) -> tuple[Callable[[bytes], "Gomoku"], tuple[bytes]]:
        return _unpickled, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        """Made once, as thousands of openings would take longer than a batch of games."""
        return pickle.dumps([getattr(self, each.name) for each in fields(self)])

    @property
    def cores(self) -> int:
        names = {None, *(option.bot for option in self.engine_options)}
        return max(self.limits_of(name).threads for name in names)

    @property
    def is_timed_by_wall(self) -> bool:
        return True

    def options(self) -> Sequence[Option]:
        return OPTIONS

    def configured(self, values: Mapping[str, Any], *, trusted: bool = False) -> Self:
        rules = Rules(Rule(values.get("rule", Rule.FREESTYLE)), values.get("size", 15))
        limits = Limits(
            values.get("move-time", math.inf),
            values.get("time", math.inf if "move-time" in values else Limits.match_time),
            values.get("increment", Limits.increment),
            values.get("tolerance", Limits.tolerance),
            values.get("memory", Limits.memory // MB) * MB,
            values.get("threads", Limits.threads),
        )
        openings = read_openings(values["openings"], rules) if "openings" in values else ()
        options = tuple(map(EngineOption.parse, values.get("option", ())))
        draw_after, reuse = values.get("draw-after"), values.get("reuse", False)
        source_limit, swap2 = self._source_limit(values), values.get("swap2", False)
        if swap2 and openings:
            raise InputError(_("with --swap2 the engines set the opening, so leave out --openings"))
        return type(self)(
            rules, limits, options, openings, draw_after, trusted, reuse, source_limit, swap2
        )

    def settings(self) -> dict[str, object]:
        limits, digest = self.limits, hashlib.sha256(repr(self.openings).encode()).hexdigest()
        return {
            "rule": self.rules.rule.value,
            "size": self.rules.size,
            "time": limits.match_time if limits.match_time < math.inf else None,
            "move-time": limits.move_time if limits.move_time < math.inf else None,
            "increment": limits.increment,
            "tolerance": limits.tolerance,
            "memory": limits.memory // MB,
            "threads": limits.threads,
            "option": " ".join(map(str, self.engine_options)) or None,
            "openings": f"{len(self.openings)} with digest {digest[:12]}"
            if self.openings
            else None,
            "draw-after": self.draw_after,
            "reuse": self.reuse,
            "trust": self.trusted,
            **self._source_setting(),
            **({"swap2": True} if self.swap2 else {}),
        }

    def viewer(self) -> GomokuViewer:
        return VIEWER

    def statement(self, language: str) -> str:
        swap2 = (_FOLDER / f"swap2.{language}.md").read_text("utf-8") if self.swap2 else ""
        return read_statement(_FOLDER, language, self.settings()) + swap2

    def starters(self) -> Mapping[str, bytes]:
        return read_starters(_FOLDER)

    def home_setup(self) -> HomeSetup:
        """The engine is compiled, so the starter is the stronger opponent. No opening is told."""
        limits, times = self.limits_of(None), ("move_time", "match_time", "increment", "tolerance")
        sources = {
            "builtin:random": builtin("random").source,
            "starter.py": self.starters()["starter.py"],
        }
        arguments = {
            "rule": self.rules.rule.value,
            "size": self.rules.size,
            "times": {name: getattr(limits, name) for name in times},
            "draw_after": self.draw_after or self.rules.size**2,
            "swap2": self.swap2,
            "sources": {name: source.decode() for name, source in sources.items()},
        }
        return HomeSetup(GomokuAtHome, arguments, LIBRARY)

    def builtins(self) -> Sequence[str]:
        return builtin_names()

    def _builtin(self, name: str) -> Bot:
        return builtin(name)

    def limits_of(self, name: str | None) -> Limits:
        """An engine's own options come last, and so prevail."""
        common = [option for option in self.engine_options if option.bot is None]
        return self.limits.with_options(
            common + [o for o in self.engine_options if name and o.bot == name]
        )

    def require_playable(self, bots: Sequence[Bot]) -> None:
        longest = 5 if self.swap2 else max(map(len, self.openings), default=0)
        if self.draw_after and self.draw_after <= longest:
            raise InputError(
                _(
                    "--draw-after counts an opening's moves too, so it must be above {longest}"
                ).format(longest=longest)
            )
        for option in self.engine_options:
            if option.bot and option.bot not in (names := [bot.name for bot in bots]):
                raise InputError(
                    _("--option {option}: the bots are named {names}").format(
                        option=option, names=", ".join(names)
                    )
                )

    def extra_files(self, bot: Bot) -> list[str]:
        return commands.neighbours(bot.command) if bot.origin.startswith("cmd:") else []

    def hosting(self, bot: Bot) -> Hosting:
        limits = self.limits_of(bot.name)
        return Hosting(
            _PYTHON_HOST,
            math.inf,
            limits.memory,
            self.trusted,
            hidden=_PLAYERS,
            own_folder=True,
            # Engines size their tables by the limit, and forget their own code and stacks.
            program_margin=64 * MB,
            kept_output=128 * KB,
            reused=self.reuse and not bot.is_python,
            source_limit=self.source_limit,
            threads=limits.threads,
        )

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        limits = [self.limits_of(bot.name) for bot in bots]
        opening = opening_for(meeting, self.openings, self.rules.size)
        draw_after = self.draw_after or self.rules.size**2

        def start(side: int, process: Process) -> Brain:
            bot = bots[side]
            if bot.is_python:
                process.send(b"init %d\n" % seeds[side])
            brain = Brain(process, limits[side], b"\r\n" if bot in _needing_cr else b"\n")
            brain.start(self.rules, seeds[side] if bot.origin.startswith("builtin:") else None)
            return brain

        def judge(seated: list[seats.Seat]) -> seats.Decision:
            return referee(seated, start, self.rules, opening, draw_after, self.swap2)

        outcome = seats.play(bots, list(map(self.hosting, bots)), judge)
        # A wrong line end shows by an engine's second move. Later it is no excuse for a new game.
        played = Transcript.unpack(outcome.transcript) if outcome.forfeit else None
        if not played or len(played.moves) > played.opening + 3:
            return outcome
        losers = [bot for bot, fault in zip(bots, outcome.faults, strict=True) if fault]
        if mistaken := {bot for bot in losers if bot not in _needing_cr and self._needs_cr(bot)}:
            _needing_cr.update(mistaken)
            return self.play(bots, seeds, meeting)
        return outcome

    def _needs_cr(self, bot: Bot) -> bool:
        launch = self._program(bot)
        return launch is not None and needs_cr(launch, self.rules, self.limits_of(bot.name))

    def _program(self, bot: Bot) -> Launch | None:
        """For a bot that speaks the protocol itself."""
        built = None if bot.is_python else build(bot, self.hosting(bot))
        return built if isinstance(built, Launch) else None

    def recognises(self, bot: Bot) -> bool:
        source = bot.text
        if bot.kind is Kind.PYTHON:
            return not re.search(rb"(?m)^(def\s+)?init\b|\bmakemove\s*\(\s*result\b", source)
        if bot.kind is Kind.CPP:
            # A module of another game may have a `main` left over from testing, but no START.
            has_main = bool(re.search(rb"main\s*\(", source))
            return has_main and (b"makemove" not in source or b'"START' in source.upper())
        # By its words if they tell, as a broken engine may not answer.
        words = set(re.findall(rb"""["'](START|TURN)\b""", source))
        if bot.kind is Kind.PROGRAM and len(words) == 2:
            return True
        launch = self._program(bot)
        return launch is not None and ("pbrain" in " ".join(bot.command) or answers_start(launch))

    def test_defaults(self, values: Mapping[str, Any]) -> Mapping[str, Any]:
        return {} if "time" in values else {"move-time": 0.2}

    def time_limit(self, bot: Bot) -> float:
        return self.limits_of(bot.name).match_time

    def check_protocol(self, bot: Bot) -> tuple[bool, list[Message]]:
        if (launch := self._program(bot)) is None:
            return True, []
        limits = self.limits_of(bot.name)
        has_openings = any(self.openings) or self.swap2
        return examine(launch, self.rules, limits, has_openings=has_openings, has_swap2=self.swap2)


GAME = Gomoku()


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> Gomoku:
    return Gomoku(*pickle.loads(pickled))
