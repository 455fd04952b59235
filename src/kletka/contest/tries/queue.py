"""The tries that wait. Any number of processes may work through them.

An entrant has one try for each problem, and one process at a time. So the oldest goes first.
"""

import logging
import time

from django.db.models import F, QuerySet

from kletka.contest.apps import config
from kletka.contest.locks import lock
from kletka.contest.models import Entrant, Try
from kletka.contest.problems import GameProblem, PackageProblem, find_problem
from kletka.contest.tries import bots, solutions
from kletka.errors import InputError, MachineError
from kletka.text import printable

_log = logging.getLogger(__name__)

QUICK_SECONDS = 5
_STARTS = 2  # a try that has killed its process so often is given up


def waiting() -> QuerySet[Try]:
    return _at(Try.Stage.WAITING)


def run_next(*, only_quick: bool = False) -> bool:
    """Returns whether there was one. `only_quick` passes over those whose last try took long."""
    due = waiting().filter(entrant__try_seconds__lt=QUICK_SECONDS) if only_quick else waiting()
    return _take_first(due.order_by("pk"), "tries")


def examine_next() -> bool:
    """Adds the tester's findings to a bot's games, the quickest bot's first."""
    return _take_first(_at(Try.Stage.PLAYED).order_by("entrant__try_seconds", "pk"), "findings")


def _at(stage: str) -> QuerySet[Try]:
    return Try.objects.filter(stage=stage, problem__in=config().keys)


def _take_first(due: QuerySet[Try], lock_name: str) -> bool:
    for pk, entrant in list(due.values_list("pk", "entrant")):
        with lock(lock_name, entrant, wait=False) as is_held:
            if is_held and (attempt := due.filter(pk=pk).defer("page").first()):
                _advance(attempt)
                return True
    return False


def _advance(attempt: Try) -> None:
    """Its author may replace it meanwhile, and then nothing is stored."""
    row, began = Try.objects.filter(pk=attempt.pk), time.monotonic()
    row.update(starts=F("starts") + 1)
    try:
        changes = _next_stage(attempt)
    except Exception as error:  # whatever it is, other tries can go on
        is_expected = isinstance(error, MachineError | InputError | OSError)
        _log.error("try %s could not be run: %s", attempt.pk, error, exc_info=not is_expected)
        changes = {"stage": Try.Stage.DONE, "our_fault": printable(str(error) or repr(error))}
    if attempt.stage == Try.Stage.WAITING:
        Entrant.objects.filter(pk=attempt.entrant_id).update(try_seconds=time.monotonic() - began)
    row.update(**changes, starts=0)


def _next_stage(attempt: Try) -> dict[str, object]:
    if attempt.starts >= _STARTS:
        raise MachineError("the process that runs it has been killed more than once")
    match find_problem(attempt.problem):
        case GameProblem() as problem if attempt.stage == Try.Stage.WAITING:
            return bots.play(attempt, problem)
        case GameProblem() as problem:
            return bots.examine(attempt, problem)
        case PackageProblem() as problem:
            return solutions.run(attempt, problem)
    raise InputError(f"contest.toml doesn't list the problem {attempt.problem}")
