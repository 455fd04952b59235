"""Gomoku as the arena sees it."""

import hashlib
import math
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from pathlib import Path

from kletka.arena import seats
from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Outcome
from kletka.arena.launcher import Hosting, build
from kletka.errors import InputError
from kletka.games.gomoku.match.builtin import builtin
from kletka.games.gomoku.match.compliance import needs_cr
from kletka.games.gomoku.match.gomocup import Brain
from kletka.games.gomoku.match.limits import Limits, Option
from kletka.games.gomoku.match.openings import Opening, opening_for
from kletka.games.gomoku.match.referee import referee
from kletka.games.gomoku.rules import Rule, Rules
from kletka.sandbox import program
from kletka.sandbox.host import Launch
from kletka.sandbox.policy import KB, MB
from kletka.sandbox.process import Process

_PYTHON_HOST = "kletka.games.gomoku.match.python_host"
_PLAYERS = tuple(str(Path(__file__).parents[1] / name) for name in ("engine", "solver", "training"))

# Engines that forfeited a game, and then were found to need CR LF.
_needing_cr: set[Bot] = set()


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
        return seats.complaint(bot, self.hosting(bot))

    def hosting(self, bot: Bot) -> Hosting:
        return Hosting(
            _PYTHON_HOST,
            math.inf,
            self.limits_of(bot.name).memory,
            self.trusted,
            hidden=_PLAYERS,
            own_folder=True,
            # Engines size their tables by the limit, and forget their own code and stacks.
            program_margin=64 * MB,
            kept_output=128 * KB,
        )

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        limits = [self.limits_of(bot.name) for bot in bots]
        opening = opening_for(meeting, self.openings, self.rules.size)
        draw_after = self.draw_after or self.rules.size**2

        def start(side: int, process: Process) -> Brain:
            bot = bots[side]
            if bot.kind is Kind.PYTHON:
                process.send(b"init %d\n" % seeds[side])
            brain = Brain(process, limits[side], b"\r\n" if bot in _needing_cr else b"\n")
            brain.start(self.rules, seeds[side] if bot.origin.startswith("builtin:") else None)
            return brain

        def judge(seated: list[seats.Seat]) -> seats.Verdict:
            return referee(seated, start, self.rules, opening, draw_after)

        outcome = seats.play(bots, list(map(self.hosting, bots)), judge, reuse=self.reuse)
        losers = [
            bot for side, bot in enumerate(bots) if outcome.forfeit and outcome.result != side
        ]
        if mistaken := {bot for bot in losers if bot not in _needing_cr and self._needs_cr(bot)}:
            _needing_cr.update(mistaken)
            return self.play(bots, seeds, meeting)
        return outcome

    def _needs_cr(self, bot: Bot) -> bool:
        if bot.kind is Kind.PYTHON or not isinstance(
            launch := build(bot, self.hosting(bot)), Launch
        ):
            return False
        return needs_cr(launch, self.rules, self.limits_of(bot.name))


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> Gomoku:
    return Gomoku(*pickle.loads(pickled))
