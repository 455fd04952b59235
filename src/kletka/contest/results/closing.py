"""The close: the last letters, the last verdicts, the tournaments, and the results by mail."""

import logging
from datetime import timedelta

from django.utils import timezone

from kletka.contest.apps import config
from kletka.contest.judging.queue import judge_entry, waiting
from kletka.contest.locks import lock
from kletka.contest.mail.inbox import fetch_letters, require_all_read
from kletka.contest.models import State
from kletka.contest.period import Period, store_close
from kletka.contest.problems import game_problems
from kletka.contest.results import letters, tables, tournaments
from kletka.contest.results.standings import counted_entries
from kletka.contest.settings.reader import read_config
from kletka.errors import InputError, MachineError
from kletka.translation import gettext as _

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
            if period.is_closed or counted_entries().exists():
                _require_same_deadline(period)
                _require_same_games()
                _close(fetch=True)
        elif not (waiting() & counted_entries()).exists() and _has_same_problems():
            _play_tournaments()


def _require_same_deadline(period: Period) -> None:
    """One who puts it back may forget to restart, and solutions can't be unsent."""
    # A `close` that was cut off may have had a newer one than this process.
    closed = State.load().closed_deadline if period.is_closed else None
    if read_config(config().folder).deadline not in (config().deadline, closed):
        raise InputError(_("contest.toml has a new deadline; start `kletka contest serve` again"))


def _require_same_games() -> None:
    """The organiser has mended the rules, so results by the old ones mustn't go out."""
    for problem in game_problems():
        if problem.has_changed():
            raise InputError(
                _("{file} has changed; start `kletka contest serve` again").format(
                    file=problem.file
                )
            )


def _has_same_problems() -> bool:
    """Or this would replace a tournament that `close` has played with newer settings."""
    is_same = read_config(config().folder).problems == config().problems
    return is_same and not any(problem.has_changed() for problem in game_problems())


def _close(fetch: bool) -> None:
    period = Period.load()
    if fetch:  # a letter that came in time must not be shut out by a server being away
        fetch_letters()
        require_all_read()
    store_close(period)
    needed = waiting() & counted_entries()
    # One that has failed goes last, in case it kills the process.
    for pk in list(needed.order_by("tries", "pk").values_list("pk", flat=True)):
        judge_entry(pk)
    if stuck := needed.first():
        raise MachineError(
            _("the results wait for entry {entry}: {cause}").format(
                entry=stuck.pk, cause=stuck.judging_fault or _("not judged")
            )
        )
    _play_tournaments()
    count = letters.post_all(tables.Tables.compute())
    State.objects.update(results_at=timezone.now())
    _log.info("the contest is closed, with new results for %s entrants", count)


def _play_tournaments() -> None:
    for problem in game_problems():
        tournaments.play(problem)
