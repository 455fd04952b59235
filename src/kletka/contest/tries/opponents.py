"""The bots that a try may be played against."""

from dataclasses import replace

from kletka.contest.apps import config
from kletka.contest.models import Try
from kletka.contest.problems import GameProblem
from kletka.contest.results.tournaments import players
from kletka.contest.settings.games import BUILTIN
from kletka.errors import InputError
from kletka.game.bots import Bot

DEFAULT = f"{BUILTIN}random"


def organisers_bots(problem: GameProblem) -> list[str]:
    """The built-in ones from the weakest, and then the other house bots."""
    builtins = [BUILTIN + name for name in problem.game.builtins()]
    return list(dict.fromkeys([*builtins, *problem.house]))


def ladder_entries(problem: GameProblem) -> dict[str, int]:
    """By nick."""
    return players(problem) if config().has_ladder else {}


def opponent_of(attempt: Try, problem: GameProblem) -> Bot:
    name = attempt.opponent
    if entry := attempt.opponent_entry:
        is_own = entry.entrant_id == attempt.entrant_id
        return problem.bot(entry, f"{name} #{entry.pk}" if is_own else name)
    if name not in organisers_bots(problem):
        raise InputError(f"contest.toml no longer has the house bot {name}")
    return problem.house.get(name) or replace(
        problem.game.builtin(name.removeprefix(BUILTIN)), name=name
    )
