"""What a problem's page shows of tries: the controls, and the latest one's result."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from kletka.contest.judging import findings
from kletka.contest.ladder.table import table_of
from kletka.contest.mail.replies import verdict_words
from kletka.contest.models import Entry, EntryStatus, Try
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem, Problem
from kletka.contest.tries import opponents, queue
from kletka.sandbox.policy import MB
from kletka.web.site.entries.verdicts import tone


def controls_context(request: HttpRequest, problem: Problem) -> dict[str, object]:
    """They stay as they were for the last try."""
    last = _own(request, problem).only("opponent", "own_input", "is_on_all_tests").first()
    if not isinstance(problem, GameProblem):
        given = last.own_input if last else None
        has_results = Period.load().has_results
        usual = "all" if has_results and last and last.is_on_all_tests else "samples"
        return {
            "problem": problem,
            "tests": usual if given is None else "own",
            "own_input": bytes(given or b"").decode(),
            "has_results": has_results,
        }
    rated = [row for row in table_of(problem.key) if row.entry and row.rank]
    return {
        "problem": problem,
        "chosen": last.opponent if last else opponents.DEFAULT,
        "organisers_bots": opponents.organisers_bots(problem),
        "entries": [(row.bot, f"{row.rank}. {row.bot}") for row in rated],
    }


def panel_context(request: HttpRequest, problem: Problem) -> dict[str, object]:
    attempt = _own(request, problem).defer("source", "own_input", "games", "page").first()
    if attempt is None:
        return {"problem": problem}
    is_waiting = attempt.stage == Try.Stage.WAITING
    return {
        "problem": problem,
        "try": attempt,
        "is_running": is_waiting,
        "ahead": queue.waiting().filter(pk__lt=attempt.pk, starts=0).count() if is_waiting else 0,
        "is_examined": attempt.stage == Try.Stage.DONE,
        "try_findings": findings.shown(attempt.findings),
        "cases": list(map(_case, attempt.result.get("cases", ()))),
        "verdict": attempt.is_on_all_tests and attempt.result and _verdict(**attempt.result),
    }


def _own(request: HttpRequest, problem: Problem) -> QuerySet[Try]:
    return Try.objects.filter(entrant=request.user.pk or 0, problem=problem.key)


def _verdict(is_hidden: bool, **fields: object) -> dict[str, str]:
    """In the words that an entry would get."""
    entry = Entry(**fields, hidden_findings="withheld" if is_hidden else "")
    return {"code": entry.verdict, "words": verdict_words(entry), "tone": tone(entry)}


def _case(case: dict[str, Any]) -> dict[str, object]:
    verdict = case["verdict"]
    is_right = verdict == EntryStatus.ACCEPTED
    words = EntryStatus(verdict).label if verdict else _("Finished")
    return case | {
        "words": _("Right answer") if is_right else words,
        "tone": "success" if is_right else "error" if verdict else "",
        "cause": findings.shown(case["cause"]),
        "megabytes": round(case["memory"] / MB),
    }
