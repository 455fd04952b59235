"""The entries that wait for a verdict. Any number of processes may work through them."""

import logging
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from kletka.contest import replies
from kletka.contest.apps import config
from kletka.contest.examining import examine
from kletka.contest.locks import lock
from kletka.contest.models import Entry, Verdict
from kletka.errors import InputError, MachineError
from kletka.text import printable

_log = logging.getLogger(__name__)

_LOCKS = 64
_LONGEST_PAUSE = 300


def waiting() -> QuerySet[Entry]:
    return Entry.objects.filter(verdict=Verdict.WAITING, task__in=config().keys)


def judge_next() -> bool:
    """Takes the entry that has been due longest. Returns whether there was one."""
    due = waiting().filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    return any(
        judge_entry(pk, wait=False) for pk in list(due.values_list("pk", flat=True)[:_LOCKS])
    )


def judge_entry(pk: int, *, wait: bool = True) -> bool:
    """Returns whether this process tried it. A fault of ours leaves it waiting."""
    with lock(f"entry-{pk % _LOCKS}", wait=wait) as is_held:
        if not is_held or (entry := waiting().filter(pk=pk).first()) is None:
            return False
        # Put off beforehand, in case it is this entry that kills the process.
        due_at = timezone.now() + timedelta(seconds=min(2**entry.tries, _LONGEST_PAUSE))
        waiting().filter(pk=pk).update(tries=entry.tries + 1, due_at=due_at)
        # A rejudging that is asked for meanwhile moves `due_at`, and so voids this verdict.
        unchanged = waiting().filter(pk=pk, due_at=due_at)
        try:
            outcome = asdict(examine(entry))
        except (MachineError, InputError, OSError) as error:
            _log.error("entry %s could not be judged, and waits: %s", pk, error)
            unchanged.update(detail=printable(str(error)))
            return True
        if entry.withheld:
            outcome["findings"] = outcome["findings"].replace(entry.withheld, "***")
            outcome["detail"] = outcome["detail"].replace(entry.withheld, "***")
        with transaction.atomic():
            if unchanged.update(**outcome, withheld=""):
                _send_receipt(pk)
        _log.info("entry %s: %s", pk, outcome["verdict"])
        return True


def overrule(pk: int, verdict: str) -> None:
    with transaction.atomic():
        entry = Entry.objects.filter(pk=pk).exclude(verdict=verdict)
        if verdict == Verdict.WAITING:
            rejudge(entry)
        elif entry.update(verdict=verdict, failed_test=None, findings="", withheld=""):
            _send_receipt(pk)


def rejudge(entries: QuerySet[Entry]) -> int:
    blank = {"verdict": Verdict.WAITING, "failed_test": None, "findings": "", "detail": ""}
    return entries.update(**blank, tries=0, due_at=timezone.now())


def _send_receipt(pk: int) -> None:
    """A letter is answered once, so a later verdict shows on the site and in the results."""
    entry = Entry.objects.get(pk=pk)
    if entry.letter:
        with translation.override(entry.letter.language):
            replies.receipt(entry, entry.letter)
