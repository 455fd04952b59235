"""Who should be on a ladder now, and under which rules."""

import hashlib
from dataclasses import dataclass

from kletka.contest.apps import config
from kletka.contest.models import Ladder
from kletka.contest.problems import GameProblem
from kletka.contest.results.tournaments import players
from kletka.contest.settings.reader import is_outdated


@dataclass(frozen=True)
class Field:
    rules: str
    house: dict[str, str]  # names, by keys that change with the bots' sources
    entries: dict[str, int]  # by nick

    @classmethod
    def of(cls, problem: GameProblem) -> "Field":
        rules = {k: v for k, v in problem.tournament_settings().items() if k != "games"}
        house = {_digest((name, bot.source)): name for name, bot in problem.house.items()}
        return cls(_digest(sorted(rules.items())), house, players(problem))

    @property
    def settings(self) -> str:
        return _digest((self.rules, sorted(self.house)))

    @property
    def version(self) -> str:
        return _digest((self.settings, sorted(self.entries.items())))


def has_work(problem: GameProblem) -> bool:
    """Cheap enough to be asked several times a second."""
    done = Ladder.objects.filter(problem=problem.key, is_finished=True)
    return not done.filter(field=Field.of(problem).version).exists() and may_play(problem)


def may_play(problem: GameProblem) -> bool:
    """Not if a command has started it anew, with later settings than this process has."""
    other = Ladder.objects.filter(problem=problem.key).exclude(settings=Field.of(problem).settings)
    return not (other.exists() and (is_outdated(config()) or problem.has_changed()))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
