"""A mailed bot's receipt waits a little, so that it can give the bot's place on the ladder."""

import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from kletka.contest.entries.playing import playing_instead
from kletka.contest.ladder.steps import play_until
from kletka.contest.ladder.table import ladder_problems, place_of, table_of
from kletka.contest.mail import replies
from kletka.contest.models import Entry

_WAIT = timedelta(seconds=30)


def post_or_hold(entry: Entry) -> None:
    """In the transaction that gives it its verdict."""
    if entry.letter and _awaits_place(entry):
        Entry.objects.filter(pk=entry.pk).update(receipt_due_at=timezone.now() + _WAIT)
    else:
        _post(entry)


def post_held(*, even_early: bool = False) -> None:
    """Those that have a place to give, or can wait no longer."""
    for entry in _held():
        is_due = entry.receipt_due_at is not None and entry.receipt_due_at <= timezone.now()
        if even_early or is_due or not _awaits_place(entry):
            with transaction.atomic():
                if _held().filter(pk=entry.pk, verdict=entry.verdict).update(receipt_due_at=None):
                    _post(entry)


def place_held(jobs: int) -> None:
    """For a command, which may have no `serve` beside it to play the ladder."""
    end = time.monotonic() + _WAIT.total_seconds()
    play_until(jobs, lambda: time.monotonic() > end or not any(map(_awaits_place, _held())))


def _held() -> QuerySet[Entry]:
    return Entry.objects.filter(receipt_due_at__isnull=False).defer("source")


def _awaits_place(entry: Entry) -> bool:
    is_on_ladder = (
        any(problem.key == entry.problem for problem in ladder_problems())
        and playing_instead(entry) == entry.pk
    )
    return is_on_ladder and not (
        (row := place_of(entry.pk, table_of(entry.problem))) and row.has_met_all
    )


def _post(entry: Entry) -> None:
    """A letter is answered once, so a later verdict shows on the site and in the results."""
    if entry.letter and entry.verdict:  # one that is being rejudged is answered after that
        with translation.override(entry.letter.language):
            replies.receipt(entry, entry.letter)
