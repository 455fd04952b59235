"""What a `[[problem]]` stands for: a package for the judge, or a game for the arena."""

import math
import time
from contextlib import suppress
from pathlib import Path

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.models import Entry, State
from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.game import Battleship
from kletka.games.gomoku.game import Gomoku
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import Rule, Rules
from kletka.judge import timing
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.running.workspace import require_hidden

_STATEMENTS = Path(__file__).parents[1] / "games"
_FRESH_SECONDS = 10

_last_read: dict[Task, tuple[float, Problem]] = {}


def read(task: Task) -> Problem:
    """Afresh, since an organiser mends tests and limits while the contest runs."""
    found = read_problem(config().path(task.package or ""))
    _last_read[task] = time.monotonic(), found
    return found


def problem(task: Task) -> Problem:
    """As it was a few seconds ago or, while it can't be read, as it last could be."""
    if task not in _last_read:
        return read(task)
    at, known = _last_read[task]
    if time.monotonic() - at > _FRESH_SECONDS:
        _last_read[task] = time.monotonic(), known
        with suppress(InputError, OSError):
            return read(task)
    return known


def time_limit(task: Task) -> float | None:
    """For a page, which can't wait while the author's solutions are timed."""
    return problem(task).settings.limits.time or State.load().time_limits.get(task.key)


def check_packages() -> None:
    """Stores the time limits of those that can be read, and raises the faults of the others."""
    limits, faults = {}, []
    for task in config().tasks:
        if task.package:
            try:
                require_hidden((package := read(task)).folder)
                limits[task.key] = timing.time_limit(package)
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


def game(task: Task) -> ArenaGame:
    if task.game == "battleship":
        return Battleship(task.game_time)
    limits = Limits(task.move_time or math.inf, task.game_time)
    return Gomoku(Rules(Rule(task.rule), task.size), limits)


def bot(entry: Entry, label: str) -> Bot:
    kind = Kind.PYTHON if entry.compiler == "python" else Kind.CPP
    return Bot(label, kind, bytes(entry.source), entry.file_name)


def name(task: Task) -> str:
    """In the active language."""
    games = {"battleship": _("Battleship"), "gomoku": _("Gomoku")}
    return games[task.game] if task.game else " ".join(problem(task).title(get_language()).split())


def title(task: Task) -> str:
    return f"{config().number(task)}. {name(task)}"


def statement(task: Task) -> Path | None:
    if task.game:
        return _STATEMENTS / task.game / f"statement.{get_language()}.md"
    return problem(task).statement(get_language())


def solutions(task: Task) -> list[tuple[str, bytes]]:
    """The author's, by file names that begin with the problem's number."""
    number = config().number(task)
    if task.game:
        is_battleship = task.game == "battleship"
        return [(f"{number}-champion.cpp", builtin_source("champion"))] if is_battleship else []
    files = read(task).solutions()
    return [(f"{number}-{name.replace('/', '-')}", content) for name, content in files.items()]
