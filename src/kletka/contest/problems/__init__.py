"""What a `[[problem]]` stands for: a package for the judge, or a game for the arena."""

import math
import time
from contextlib import suppress
from pathlib import Path

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import Entry, State
from kletka.contest.settings.config import Problem
from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.game import Battleship
from kletka.games.gomoku.game import Gomoku
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import Rule, Rules
from kletka.judge import timing
from kletka.judge.package.problem import Problem as Package
from kletka.judge.package.reader import read_problem
from kletka.judge.running.workspace import require_hidden

_STATEMENTS = Path(__file__).parents[2] / "games"
_FRESH_SECONDS = 10

_last_read: dict[Problem, tuple[float, Package]] = {}


def read(problem: Problem) -> Package:
    """Afresh, since an organiser mends tests and limits while the contest runs."""
    found = read_problem(config().path(problem.package or ""))
    _last_read[problem] = time.monotonic(), found
    return found


def package(problem: Problem) -> Package:
    """As it was a few seconds ago or, while it can't be read, as it last could be."""
    if problem not in _last_read:
        return read(problem)
    at, known = _last_read[problem]
    if time.monotonic() - at > _FRESH_SECONDS:
        _last_read[problem] = time.monotonic(), known
        with suppress(InputError, OSError):
            return read(problem)
    return known


def time_limit(problem: Problem) -> float | None:
    """For a page, which can't wait while the author's solutions are timed."""
    return package(problem).settings.limits.time or State.load().time_limits.get(problem.key)


def check_packages() -> None:
    """Stores the time limits of those that can be read, and raises the faults of the others."""
    limits, faults = {}, []
    for problem in config().problems:
        if problem.package:
            try:
                require_hidden((found := read(problem)).folder)
                limits[problem.key] = timing.time_limit(found)
            except InputError as error:
                faults.append(str(error))
    if limits != State.load().time_limits:
        State.objects.update(time_limits=limits)
    if faults:
        raise InputError("\n".join(faults))


def require_ready() -> None:
    """Finds a bad package, or a machine that can't compile or confine, before an entrant does."""
    check_packages()
    game = Battleship()
    game.prepare(game.builtin("random"))


def game(problem: Problem) -> ArenaGame:
    if problem.game == "battleship":
        return Battleship(problem.game_time)
    limits = Limits(problem.move_time or math.inf, problem.game_time)
    return Gomoku(Rules(Rule(problem.rule), problem.size), limits)


def bot(entry: Entry, label: str) -> Bot:
    kind = Kind.PYTHON if entry.compiler == "python" else Kind.CPP
    return Bot(label, kind, bytes(entry.source), entry.file_name)


def name(problem: Problem) -> str:
    """In the active language."""
    games = {"battleship": _("Battleship"), "gomoku": _("Gomoku")}
    return (
        games[problem.game]
        if problem.game
        else " ".join(package(problem).title(get_language()).split())
    )


def title(problem: Problem) -> str:
    return f"{config().number(problem)}. {name(problem)}"


def statement(problem: Problem) -> Path | None:
    if problem.game:
        return _STATEMENTS / problem.game / f"statement.{get_language()}.md"
    return package(problem).statement(get_language())


def solutions(problem: Problem) -> list[tuple[str, bytes]]:
    """The author's, by file names that begin with the problem's number."""
    number = config().number(problem)
    if problem.game:
        is_battleship = problem.game == "battleship"
        return [(f"{number}-champion.cpp", builtin_source("champion"))] if is_battleship else []
    files = read(problem).solutions()
    return [(f"{number}-{name.replace('/', '-')}", content) for name, content in files.items()]
