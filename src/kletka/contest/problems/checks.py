"""Finds what is wrong with the problems, or with the machine, before an entrant does."""

import logging
import shlex
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import CheckedPackage, State
from kletka.contest.problems import PackageProblem, all_problems, game_problems, package_problems
from kletka.contest.problems.package import package_version
from kletka.errors import InputError, MachineError
from kletka.game.loading import default_game, find_game
from kletka.game.one_file.game import OneFileGame
from kletka.judge import timing
from kletka.judge.checking.package import check_package
from kletka.judge.running.tools import ToolError
from kletka.judge.running.workspace import require_hidden
from kletka.judge.statement.rendering import render_markdown
from kletka.languages.installation import NotInstalledError, how_to_install
from kletka.tester.games import check_game

_log = logging.getLogger(__name__)

_SHOWN, _LINE_LIMIT = 10, 500
_RANDOM_GAMES = 100
_SEED = 0  # so that a game that passed once doesn't stop a later start


def require_ready() -> None:
    measure_packages()
    for listed in all_problems():
        if not listed.languages:
            raise InputError(
                _(
                    "problem {number} takes no language that is installed here; see its "
                    "`compilers`, its package's `languages`, and `kletka languages`"
                ).format(number=listed.number)
            )
    for problem in game_problems():
        if problem.file and isinstance(problem.game, OneFileGame):
            list(check_game(problem.game, _RANDOM_GAMES, _SEED))
        for bot in problem.house.values():
            if complaint := problem.game.prepare(bot):
                raise InputError(
                    _("the house bot {file_name}: {headline}").format(
                        file_name=bot.file_name, headline=complaint.headline()
                    )
                )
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
        except (InputError, ToolError, NotInstalledError) as error:
            faults.append(str(error))
    if limits != State.load().time_limits:
        State.objects.update(time_limits=limits)
    if faults:
        raise InputError("\n".join(faults))


def check_packages() -> None:
    """Checks all that the machine can, and raises its faults with the others."""
    faults = []
    for problem in package_problems():
        try:
            if check_if_changed(problem):
                for warning in _package_warnings(problem):
                    _log.warning("%s", warning)
        except (InputError, FileNotFoundError):
            continue  # `measure_packages` reports one that can't be read
        except MachineError as error:
            faults.append(str(error))
    if faults:
        raise MachineError("\n".join(faults))


def check_if_changed(problem: PackageProblem) -> bool:
    """Returns whether it was checked, which takes as long as judging its own solutions."""
    version = package_version(package := problem.read())
    if CheckedPackage.objects.filter(problem=problem.key, version=version).exists():
        return False
    check = check_package(package)
    found = {"version": version, "errors": check.errors, "warnings": check.warnings}
    CheckedPackage.objects.update_or_create(found, problem=problem.key)
    return True


def mark_as_checked(problem: PackageProblem) -> None:
    """For a bundled package that has just been written."""
    found = {"version": package_version(problem.read()), "errors": [], "warnings": []}
    CheckedPackage.objects.update_or_create(found, problem=problem.key)


def warnings() -> Iterator[str]:
    """For the organiser: languages that are missing, and what the last checks found."""
    listed = (each for problem in all_problems() for each in problem.listed_languages or ())
    offered = {each for problem in all_problems() for each in problem.installed_languages}
    for language in dict.fromkeys(each for each in listed if each not in offered):
        words = _("%(name)s isn't offered, as it isn't installed here: %(how)s")
        yield words % {"name": language.name, "how": how_to_install(language)}
    for problem in package_problems():
        yield from _package_warnings(problem)
    for game in game_problems():
        texts = game.statements.values() if game.file else ()
        found = {line for text in texts for line in render_markdown(text, game.key).warnings}
        yield from _listed(_("Problem %d has warnings:") % game.number, sorted(found))


def _package_warnings(problem: PackageProblem) -> Iterator[str]:
    if checked := CheckedPackage.objects.filter(problem=problem.key).first():
        path = config().path(problem.settings.package or "")
        words = _(
            "Problem %(number)d fails its check, which `kletka judge %(path)s` shows in full:"
        )
        heading = words % {"number": problem.number, "path": shlex.quote(str(path))}
        yield from _listed(heading, checked.errors)
        yield from _listed(_("Problem %d has warnings:") % problem.number, checked.warnings)


def _listed(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        shown = [line[:_LINE_LIMIT] for line in lines[:_SHOWN]]
        yield "\n- ".join([heading, *shown, *(["…"] if len(lines) > _SHOWN else [])])
