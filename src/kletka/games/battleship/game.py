"""Battleship as the arena sees it."""

from dataclasses import dataclass

from kletka.arena import seats
from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Outcome
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.launch import launch
from kletka.games.battleship.referee import referee


@dataclass(frozen=True)
class Battleship:
    seconds: float = 10.0
    trusted: bool = False
    sanitized: frozenset[Bot] = frozenset()  # built with the compiler's run-time checks
    name = "battleship"
    cores = 1

    def settings(self) -> dict[str, object]:
        return {"time": self.seconds, "trust": self.trusted}

    def builtin(self, name: str) -> Bot:
        return Bot(name, Kind.CPP, builtin_source(name), f"{name}.cpp")

    def belongings(self, bot: Bot) -> list[str]:
        return []

    def prepare(self, bot: Bot) -> str | None:
        return seats.complaint(bot, self._build(bot))

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        builds = [self._build(bot) for bot in bots]
        return seats.play(bots, builds, lambda players: referee(players, seeds))

    def _build(self, bot: Bot) -> seats.Build:
        return launch(bot, self.seconds, trusted=self.trusted, sanitized=bot in self.sanitized)
