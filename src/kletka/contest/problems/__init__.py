"""The contest's problems: packages for the judge, and games for the arena."""

from functools import cache

from kletka.contest.apps import config
from kletka.contest.problems.game import GameProblem
from kletka.contest.problems.package import PackageProblem
from kletka.contest.problems.problem import Problem


@cache
def all_problems() -> tuple[Problem, ...]:
    """In their order. The first call loads the games, and raises their mistakes."""
    return tuple(
        (GameProblem if settings.game else PackageProblem)(number)
        for number, settings in enumerate(config().problems, 1)
    )


def package_problems() -> list[PackageProblem]:
    return [problem for problem in all_problems() if isinstance(problem, PackageProblem)]


def game_problems() -> list[GameProblem]:
    return [problem for problem in all_problems() if isinstance(problem, GameProblem)]


def find_problem(key: str) -> Problem | None:
    """An entry's problem may no longer be listed."""
    return next((problem for problem in all_problems() if problem.key == key), None)


__all__ = [
    "GameProblem",
    "PackageProblem",
    "Problem",
    "all_problems",
    "find_problem",
    "game_problems",
    "package_problems",
]
