"""Battleship as the arena sees it."""

from dataclasses import dataclass

from kletka.arena import seats
from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Outcome
from kletka.arena.launcher import Hosting
from kletka.games.battleship import cpp_module
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.referee import referee
from kletka.sandbox.policy import MB, MEMORY_LIMIT


@dataclass(frozen=True)
class Battleship:
    seconds: float = 10.0
    trusted: bool = False
    sanitized: frozenset[Bot] = frozenset()  # built with the compiler's run-time checks
    memory: int = MEMORY_LIMIT
    name = "battleship"
    cores = 1

    def settings(self) -> dict[str, object]:
        # The first release had no such setting, and its tournaments must still match.
        memory = {} if self.memory == MEMORY_LIMIT else {"memory": self.memory // MB}
        return {"time": self.seconds, "trust": self.trusted, **memory}

    def builtin(self, name: str) -> Bot:
        return Bot(name, Kind.CPP, builtin_source(name), f"{name}.cpp")

    def belongings(self, bot: Bot) -> list[str]:
        return []

    def prepare(self, bot: Bot) -> str | None:
        return seats.complaint(bot, self.hosting(bot))

    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        hostings = [self.hosting(bot) for bot in bots]
        return seats.play(bots, hostings, lambda players: referee(players, seeds))

    def hosting(self, bot: Bot) -> Hosting:
        module = cpp_module.sanitized if bot in self.sanitized else cpp_module.plain
        host = "kletka.games.battleship.python_host"
        return Hosting(host, self.seconds, self.memory, self.trusted, module)
