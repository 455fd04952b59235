"""The close: the last letters, the last verdicts, the tournaments, and the results by mail."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation

from kletka.contest import cups, results
from kletka.contest.apps import config
from kletka.contest.config_file import read_config
from kletka.contest.deadline import Period
from kletka.contest.locks import lock
from kletka.contest.mail.inbox import fetch_letters
from kletka.contest.models import Entrant, State
from kletka.contest.standings import counted_entries
from kletka.contest.waiting import judge_entry, waiting
from kletka.errors import InputError, MachineError

_log = logging.getLogger(__name__)

_GRACE = timedelta(seconds=10)  # for a letter that the mail server is still filing


def close(*, fetch: bool = True) -> None:
    """Safe to repeat: it goes on from where it was stopped, and mails only results that changed."""
    with lock("close"):
        _close(fetch)


def close_when_due() -> None:
    """After the results, keeps the tournaments true to rejudgings and disqualifications."""
    with lock("close", wait=False) as is_held:
        period = Period.load()
        if not is_held or period.now < period.end + _GRACE:
            return
        if not period.has_results:
            # With no entries, the deadline is likelier a slip than a reason to show the solutions.
            if counted_entries().exists():
                _require_same_deadline()
                _close(fetch=True)
        elif not (waiting() & counted_entries()).exists():
            _play_cups()


def _require_same_deadline() -> None:
    """One who puts it back may forget to restart, and solutions can't be unsent."""
    if read_config(config().folder).deadline != config().deadline:
        raise InputError("contest.toml has a new deadline; start `kletka contest serve` again")


def _close(fetch: bool) -> None:
    period = Period.load()
    if fetch:
        fetch_letters()  # a letter that came in time must not be shut out by a server being away
    if not period.is_over:
        State.objects.update(closed_at=period.now, closed_deadline=config().deadline)
    needed = waiting() & counted_entries()
    for pk in list(needed.values_list("pk", flat=True)):
        judge_entry(pk)
    if stuck := needed.first():
        raise MachineError(f"the results wait for entry {stuck.pk}: {stuck.detail or 'not judged'}")
    _play_cups()
    tables = results.Tables.compute()
    with transaction.atomic():
        entrants = Entrant.objects.filter(is_staff=False, is_active=True).exclude(email="")
        for entrant in entrants:
            with translation.override(entrant.language):
                results.post(entrant, tables)
        State.objects.update(results_at=timezone.now())
    _log.info("the contest is closed, with results for %s entrants", len(entrants))


def _play_cups() -> None:
    for task in config().tasks:
        if task.game:
            cups.play(task)
