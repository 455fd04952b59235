"""What a `[[problem]]` stands for: a package for the judge, or a game for the arena."""

import math
from functools import cache
from pathlib import Path

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kletka.arena.bots import Bot, Kind
from kletka.arena.game import Game
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.models import Entry
from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.game import Battleship
from kletka.games.gomoku.match.game import Gomoku
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import Rule, Rules
from kletka.judge import timing
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.running.workspace import require_hidden

_STATEMENTS = Path(__file__).with_name("statements")


def read(task: Task) -> Problem:
    """Afresh, so that a rejudging sees mended tests."""
    return read_problem(config().path(task.package or ""))


@cache
def problem(task: Task) -> Problem:
    """As it was when the command started."""
    return read(task)


@cache
def time_limit(task: Task) -> float:
    return timing.time_limit(problem(task))


def require_ready() -> None:
    """Finds a bad package, or a machine that can't compile or confine, before an entrant does."""
    for task in config().tasks:
        if task.package:
            require_hidden(problem(task).folder)
            time_limit(task)
    game = Battleship()
    game.prepare(game.builtin("random"))


def game(task: Task) -> Game:
    if task.game == "battleship":
        return Battleship(task.time)
    return Gomoku(Rules(Rule(task.rule), task.size), Limits(task.move_time or math.inf, task.time))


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
        return _STATEMENTS / f"{task.game}.{get_language()}.md"
    return problem(task).statement(get_language())


def solutions(task: Task) -> list[tuple[str, bytes]]:
    """The author's, by file names that begin with the problem's number."""
    number = config().number(task)
    if task.game:
        is_battleship = task.game == "battleship"
        return [(f"{number}-champion.cpp", builtin_source("champion"))] if is_battleship else []
    files = problem(task).solutions()
    return [(f"{number}-{name.replace('/', '-')}", content) for name, content in files.items()]
