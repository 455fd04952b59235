"""Gomoku as the arena sees it."""

import hashlib
import math
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path

from kletka.arena import seats
from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Outcome
from kletka.errors import InputError
from kletka.games.gomoku.match.builtin import builtin
from kletka.games.gomoku.match.limits import Limits, Option
from kletka.games.gomoku.match.openings import Opening, opening_for
from kletka.games.gomoku.match.referee import referee
from kletka.games.gomoku.rules import Rule, Rules
from kletka.sandbox import policy, program
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.cpp import with_file_name
from kletka.sandbox.cpp_program import build_program
from kletka.sandbox.host import python_launch
from kletka.sandbox.policy import KB, MB
from kletka.sandbox.process import Process

# Where kletka itself is imported from: `pbrain-kletka` and Python modules need it.
_PACKAGES = str(Path(__file__).parents[4])
_PYTHON_HOST = "kletka.games.gomoku.match.python_host"
_MAIN_HINT = b"error: a Gomoku engine in C++ is a whole program, with `main`\n"
_KEPT_OUTPUT = 128 * KB
_MEMORY_GRACE = 64 * MB


@dataclass(frozen=True)
class Gomoku:
    rules: Rules = field(default_factory=lambda: Rules(Rule.FREESTYLE, 15))
    limits: Limits = field(default_factory=Limits)
    options: tuple[Option, ...] = ()
    openings: tuple[Opening, ...] = ()
    draw_after: int | None = None
    trusted: bool = False
    reuse: bool = False
    name = "gomoku"
    builtin = staticmethod(builtin)

    def __reduce__(self) -> tuple[Callable[[bytes], "Gomoku"], tuple[bytes]]:
        return _unpickled, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        """Made once, as thousands of openings would take longer than a batch of games."""
        return pickle.dumps([getattr(self, each.name) for each in fields(self)])

    @property
    def cores(self) -> int:
        names = {None, *(option.bot for option in self.options)}
        return max(self.limits_of(name).threads for name in names)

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
            "option": " ".join(map(str, self.options)) or None,
            "openings": f"{len(self.openings)} with digest {digest[:12]}"
            if self.openings
            else None,
            "draw-after": self.draw_after,
            "reuse": self.reuse,
            "trust": self.trusted,
        }

    def limits_of(self, name: str | None) -> Limits:
        """An engine's own options come last, and so prevail."""
        common = [option for option in self.options if option.bot is None]
        return self.limits.with_options(
            common + [o for o in self.options if name and o.bot == name]
        )

    def require_playable(self, bots: Sequence[Bot]) -> None:
        longest = max(map(len, self.openings), default=0)
        if self.draw_after and self.draw_after <= longest:
            raise InputError(
                f"--draw-after counts an opening's moves too, so it must be above {longest}"
            )
        for option in self.options:
            if option.bot and option.bot not in (names := [bot.name for bot in bots]):
                raise InputError(f"--option {option}: the bots are named {', '.join(names)}")

    def belongings(self, bot: Bot) -> list[str]:
        return program.neighbours(bot.command) if bot.origin.startswith("cmd:") else []

    def prepare(self, bot: Bot) -> str | None:
        return seats.complaint(bot, self.build(bot))

    def build(self, bot: Bot) -> seats.Build:
        return _launch(bot, self.limits_of(bot.name).memory, self.trusted)

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        limits = [self.limits_of(bot.name) for bot in bots]
        opening = opening_for(meeting, self.openings, self.rules.size)
        draw_after = self.draw_after or self.rules.size**2

        def judge(seated: list[seats.Seat]) -> seats.Verdict:
            for bot, seat, seed in zip(bots, seated, seeds, strict=True):
                if isinstance(seat, Process) and bot.kind is Kind.PYTHON:
                    seat.send(b"init %d\n" % seed)
                elif isinstance(seat, Process) and bot.origin.startswith("builtin:"):
                    seat.send(b"INFO seed %d\r\n" % seed)
            return referee(seated, limits, self.rules, opening, draw_after)

        builds = [_launch(bots[side], limits[side].memory, self.trusted) for side in (0, 1)]
        return seats.play(bots, builds, judge, reuse=self.reuse)


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> Gomoku:
    return Gomoku(*pickle.loads(pickled))


@lru_cache(maxsize=4096)
def _launch(bot: Bot, memory: int, trusted: bool) -> seats.Build:
    try:
        if bot.kind is Kind.PYTHON:
            allowed = policy.python_module(math.inf, memory)
            allowed = replace(allowed, readable=(*allowed.readable, _PACKAGES), trusted=trusted)
            return python_launch(_PYTHON_HOST, allowed, bot.file_name, bot.code())
        if bot.kind is Kind.CPP:
            # It gets no folder, as the one that it was built into holds its opponents.
            command: Sequence[str] = [str(build_program(bot.code(), trusted=trusted))]
            files, folder = command, Path("/")
        else:
            command, folder = bot.command, program.home(bot.command)
            files = [*program.named_files(command), str(folder), _PACKAGES]
    except CompileError as error:
        message = with_file_name(error.message, bot.file_name)
        lacks_main = bot.kind is Kind.CPP and b"main" not in bot.source.replace(b"\0", b"")
        return CompileError(_MAIN_HINT * lacks_main + message)
    # Engines size their tables by the limit, and forget their own code and stacks.
    allowed = policy.program(files, math.inf, memory + _MEMORY_GRACE)
    allowed = replace(allowed, trusted=trusted, kept_output=_KEPT_OUTPUT)
    return program.launch(command, allowed, folder)
