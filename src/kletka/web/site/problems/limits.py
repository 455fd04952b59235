"""The limits that a problem's page lists, each as a label and a value."""

from collections.abc import Iterator

from django.template.defaultfilters import floatformat, yesno
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.problems import GameProblem, PackageProblem
from kletka.judge.package.problem import Problem as Package
from kletka.sandbox.policy import MB, MEMORY_LIMIT

Limit = tuple[str, object]

_NAMED = ("time", "move_time", "memory", "source_size")  # the page has words for these


def of_package(problem: PackageProblem, package: Package) -> list[Limit]:
    settings, scoring = package.settings, problem.scoring()
    points = scoring.full_points if config().ranking == "points" else None
    return [
        *_if_set(_("Points"), points),
        *_if_set(_("Full score"), scoring.full_score != points and scoring.full_score),
        *_if_set(_("Seconds for a test"), problem.time_limit()),
        *_if_set(_("Runs for a test, at most"), settings.passes > 1 and settings.passes),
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
        *((key, _spelled(chosen[key])) for key in chosen if key not in _NAMED),
        (_("Games with each opponent"), problem.settings.games),
    ]


def _spelled(setting: object) -> object:
    return yesno(setting) if isinstance(setting, bool) else setting


def _if_set(label: str, number: object) -> Iterator[Limit]:
    if number:
        yield label, floatformat(str(number), -2)
