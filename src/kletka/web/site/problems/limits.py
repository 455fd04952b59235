"""The limits that a problem's page lists, each as a label and a value."""

from collections.abc import Iterator

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from kletka.contest.problems import GameProblem
from kletka.judge.package.problem import Problem as Package
from kletka.sandbox.policy import MB, MEMORY_LIMIT

Limit = tuple[str, object]


def of_package(package: Package, seconds: float | None) -> list[Limit]:
    settings = package.settings
    return [
        *_if_set(_("Seconds for a test"), seconds),
        (_("Memory, MB"), settings.limits.memory // MB),
        (_("Input"), settings.input_file or "stdin"),
        (_("Output"), settings.output_file or "stdout"),
    ]


def of_game(problem: GameProblem) -> list[Limit]:
    """With the game's own settings that the organiser chose; its statement gives the rest."""
    settings = problem.game.settings()
    chosen = problem.settings.game_settings
    return [
        *_if_set(_("Seconds for a game"), settings.get("time")),
        *_if_set(_("Seconds for a move"), settings.get("move-time")),
        (_("Memory, MB"), settings.get("memory", MEMORY_LIMIT // MB)),
        *((key, chosen[key]) for key in chosen if key not in ("time", "move_time", "memory")),
        (_("Games with each opponent"), problem.settings.games),
    ]


def _if_set(label: str, seconds: object) -> Iterator[Limit]:
    if seconds:
        yield label, floatformat(str(seconds), -2)
