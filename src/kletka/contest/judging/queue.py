"""The entries that wait for a verdict. Any number of processes may work through them.

Entrants take turns. A turn is one solution, or about a second of a bot's test games. Between its
turns an entry is paused in the process that began it, which keeps its lock.
"""

import logging
import time
from collections.abc import Collection, Generator
from contextlib import closing
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from kletka.contest.apps import config
from kletka.contest.entries.playing import replacing_verdicts
from kletka.contest.judging import findings
from kletka.contest.judging.testing import EntryResult, test_entry
from kletka.contest.ladder import receipts
from kletka.contest.locks import lock
from kletka.contest.models import Entrant, Entry, EntryStatus
from kletka.contest.problems import game_problems
from kletka.errors import InputError, MachineError
from kletka.text import printable

_log = logging.getLogger(__name__)

_TURN_SECONDS = 1
_PAUSED_LIMIT = 100  # each keeps a few files open
_LONGEST_PAUSE = 300

_paused: dict[int, Generator[None, None, bool]] = {}


def waiting() -> QuerySet[Entry]:
    return Entry.objects.filter(verdict=EntryStatus.WAITING, problem__in=config().keys)


def stuck() -> QuerySet[Entry]:
    """Those that we have failed to judge. Their `judging_fault` says why."""
    return waiting().exclude(judging_fault="")


def judge_next(keys: Collection[str] | None = None) -> bool:
    """Gives a turn to the entrant whose last was longest ago. Returns whether there was one.

    With `keys`, it takes only entries for those problems.
    """
    for pk in _paused.keys() - waiting().filter(pk__in=_paused).values_list("pk", flat=True):
        _paused.pop(pk).close()  # it was given a verdict by hand
    due = (
        waiting()
        .filter(problem__in=keys or config().keys, due_at__lte=timezone.now())
        .exclude(_is_droppable() & _has_later(verdict=EntryStatus.WAITING, judging_fault=""))
        .order_by(F("entrant__last_turn_at").asc(nulls_first=True), "due_at", "pk")
    )
    return any(_take_turn(pk, wait=False) for pk in list(due.values_list("pk", flat=True)))


def judge_entry(pk: int) -> None:
    """Judges it, or waits for the process that does. A fault of ours leaves it waiting."""
    numbers = [pk]
    if bot := waiting().filter(_is_droppable(), pk=pk).first():  # a later one may replace it
        own = waiting().filter(entrant=bot.entrant_id, problem=bot.problem)
        numbers = list(own.reverse().values_list("pk", flat=True))
    for number in numbers:
        while _take_turn(number, wait=True) and number in _paused:
            pass


def retry_stuck() -> None:
    """At a start, since the organiser may have mended the cause."""
    stuck().update(due_at=timezone.now())


def overrule(pk: int, verdict: str, score: float | None) -> None:
    """The organiser's verdict, which stands until the organiser sets it to waiting."""
    with transaction.atomic():
        entry = Entry.objects.filter(pk=pk).exclude(verdict=verdict, score=score)
        if verdict == EntryStatus.WAITING:
            _judge_again(entry)
        else:
            changes = {"verdict": verdict, "score": score, "failed_test": None, "findings": ""}
            _store(pk, entry, **changes, is_set_by_hand=True, revision=F("revision") + 1)


def rejudge(entries: QuerySet[Entry]) -> int:
    """Leaves verdicts that were set by hand. Returns how many it changed."""
    return _judge_again(entries.filter(is_set_by_hand=False))


def _take_turn(pk: int, *, wait: bool) -> bool:
    """Returns whether this process worked on it."""
    turns = _paused.pop(pk, None) or _turns(pk, wait)
    try:
        next(turns)
        while len(_paused) >= _PAUSED_LIMIT:
            next(turns)
    except StopIteration as end:
        return bool(end.value)
    _paused[pk] = turns
    return True


def _turns(pk: int, wait: bool) -> Generator[None, None, bool]:
    """Judges an entry, and yields between its turns. Returns whether it was free to take."""
    with lock("entries", pk, wait=wait) as is_held:
        if not is_held or (entry := waiting().filter(pk=pk).first()) is None:
            return False
        unchanged = waiting().filter(pk=pk, revision=entry.revision)
        if entry.tries >= 2 and not entry.judging_fault:
            unchanged.update(
                judging_fault="the process that judges it has been killed more than once"
            )
        with closing(test_entry(entry)) as steps:
            while _begin_turn(entry, unchanged):
                if unchanged.filter(_is_droppable(), _is_replaced()).exists():
                    _finish(entry, unchanged, EntryResult(EntryStatus.REPLACED))
                    break
                try:
                    _run_turn(steps)
                except StopIteration as end:
                    _finish(entry, unchanged, end.value)
                    break
                except Exception as error:  # whatever it is, other entries can go on
                    _put_off(entry, unchanged, error)
                    break
                unchanged.update(due_at=timezone.now())
                yield
        return True


def _begin_turn(entry: Entry, unchanged: QuerySet[Entry]) -> bool:
    """Returns false if the organiser has changed the entry meanwhile."""
    with transaction.atomic():
        Entrant.objects.filter(pk=entry.entrant_id).update(last_turn_at=timezone.now())
        # Put off beforehand, in case it is this entry that kills the process.
        return bool(unchanged.update(tries=entry.tries + 1, due_at=_next_try(entry)))


def _run_turn(steps: Generator[None, None, EntryResult]) -> None:
    end = time.monotonic() + _TURN_SECONDS
    next(steps)
    while time.monotonic() < end:
        next(steps)


def _finish(entry: Entry, unchanged: QuerySet[Entry], result: EntryResult) -> None:
    _store(
        entry.pk,
        unchanged,
        verdict=result.verdict,
        score=result.score,
        failed_test=result.failed_test,
        findings=findings.pack(result.findings, entry.withheld),
        hidden_findings=findings.pack(result.hidden_findings, entry.withheld),
    )
    _log.info("entry %s: %s", entry.pk, result.verdict)


def _put_off(entry: Entry, unchanged: QuerySet[Entry], error: Exception) -> None:
    is_expected = isinstance(error, MachineError | InputError | OSError)
    why = str(error) if is_expected else f"kletka failed on it: {error!r}"
    _log.error(
        "entry %s could not be judged, and waits: %s", entry.pk, why, exc_info=not is_expected
    )
    unchanged.update(judging_fault=printable(why), due_at=_next_try(entry))


def _next_try(entry: Entry) -> datetime:
    return timezone.now() + timedelta(seconds=min(2**entry.tries, _LONGEST_PAUSE))


def _store(pk: int, rows: QuerySet[Entry], **changes: object) -> None:
    """Gives entry `pk` its verdict, if it is still among `rows`."""
    with transaction.atomic():
        if not rows.update(**changes, withheld="", judging_fault=""):
            return
        entry = Entry.objects.get(pk=pk)
        if entry.verdict in (EntryStatus.COMPILE, EntryStatus.FORFEITS):
            # A bot that it had replaced may play after all.
            own = Entry.objects.filter(entrant=entry.entrant_id, problem=entry.problem)
            dropped = own.filter(~_is_replaced(), verdict=EntryStatus.REPLACED)
            dropped.update(verdict=EntryStatus.WAITING, tries=0, due_at=timezone.now())
        receipts.post_or_hold(entry)


def _judge_again(entries: QuerySet[Entry]) -> int:
    return entries.update(
        verdict=EntryStatus.WAITING,
        score=None,
        failed_test=None,
        findings="",
        hidden_findings="",
        judging_fault="",
        is_set_by_hand=False,
        revision=F("revision") + 1,
        tries=0,
        due_at=timezone.now(),
    )


def _is_droppable() -> Q:
    """A bot needs no test once it is replaced, unless an organiser sent it or asked for one."""
    games = [problem.key for problem in game_problems()]
    return Q(problem__in=games, revision=0, entrant__is_staff=False)


def _is_replaced() -> Exists:
    return _has_later(verdict__in=replacing_verdicts())


def _has_later(**conditions: object) -> Exists:
    """Whether the same entrant has such an entry, sent later, for the same problem."""
    at = OuterRef("received_at")
    is_later = Q(received_at__gt=at) | Q(received_at=at, pk__gt=OuterRef("pk"))
    own = Entry.objects.filter(entrant=OuterRef("entrant"), problem=OuterRef("problem"))
    return Exists(own.filter(is_later, **conditions))
