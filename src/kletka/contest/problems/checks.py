"""Finds what is wrong with the problems, or with the machine, before an entrant does."""

from kletka.contest.models import State
from kletka.contest.problems import game_problems, package_problems
from kletka.errors import InputError
from kletka.game.loading import default_game, find_game
from kletka.game.one_file.game import OneFileGame
from kletka.judge import timing
from kletka.judge.running.tools import ToolError
from kletka.judge.running.workspace import require_hidden
from kletka.tester.games import check_game

_RANDOM_GAMES = 100
_SEED = 0  # so that a game that passed once doesn't stop a later start


def require_ready() -> None:
    measure_packages()
    for problem in game_problems():
        if problem.file and isinstance(problem.game, OneFileGame):
            list(check_game(problem.game, _RANDOM_GAMES, _SEED))
    # Building the default game's bot shows that the machine can compile and confine.
    for game in [find_game(default_game()), *(problem.game for problem in game_problems())]:
        game.prepare(game.builtin("random"))


def measure_packages() -> None:
    """Stores the time limits of those that can be read, and raises the faults of the others."""
    limits, faults = {}, []
    for problem in package_problems():
        try:
            require_hidden((package := problem.read()).folder)
            limits[problem.key] = timing.time_limit(package)
        except (InputError, ToolError) as error:
            faults.append(str(error))
    if limits != State.load().time_limits:
        State.objects.update(time_limits=limits)
    if faults:
        raise InputError("\n".join(faults))
