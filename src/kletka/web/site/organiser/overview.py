"""The page that says how the contest stands, and its button that closes it."""

import shlex

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kletka.contest.apps import config
from kletka.contest.judging.queue import waiting
from kletka.contest.mail.outbox import unsent
from kletka.contest.models import Entrant, Entry, EntryStatus, Letter
from kletka.contest.period import Period, store_close
from kletka.contest.problems import all_problems
from kletka.contest.results.standings import counted_entries
from kletka.contest.serving.status import warnings
from kletka.contest.settings.reader import is_outdated
from kletka.contest.similarity import comparing
from kletka.web.site.accounts.access import organiser_only

_LATEST = 8
_ALMOST_THE_SAME = 0.8


@organiser_only
def overview(request: HttpRequest) -> HttpResponse:
    entrants = Entrant.objects.filter(is_staff=False)
    latest = Entry.objects.select_related("entrant").defer("source", "findings").order_by("-pk")
    pairs = compared.pairs if (compared := comparing.latest()) else []
    context = {
        "period": Period.load(),
        "warnings": list(warnings()),
        "alike": sum(pair.share >= _ALMOST_THE_SAME for pair in pairs),
        "entrants": entrants.count(),
        "senders": entrants.filter(pk__in=Entry.objects.values("entrant")).count(),
        "entries": counted_entries().count(),
        "waiting": waiting().count(),
        "problems": _problem_rows(),
        "latest": latest[:_LATEST],
        "mail": config().mail,
        "letters": _letter_counts(),
        "unsent": unsent().count(),
        "folder": shlex.quote(str(config().folder)),
    }
    return render(request, "organiser/overview.html", context)


@organiser_only
@require_POST
def close(request: HttpRequest) -> HttpResponse:
    """Only stops the entries. The close's job does the rest, as it does after the deadline."""
    if is_outdated(config()):
        words = _("contest.toml has changed. Start `kletka contest serve` again to follow it.")
        messages.error(request, words)
    elif "sure" in request.POST:
        store_close(Period.load())
    return redirect("organiser")


def _problem_rows() -> list[dict[str, object]]:
    is_passed = Q(verdict__in=(EntryStatus.ACCEPTED, EntryStatus.PLAYS))
    rows = counted_entries().order_by().values("problem")
    counts = rows.annotate(
        entries=Count("pk"),
        senders=Count("entrant", distinct=True),
        passed=Count("entrant", distinct=True, filter=is_passed),
    )
    by_key = {row["problem"]: row for row in counts}
    return [{**by_key.get(problem.key, {}), "problem": problem} for problem in all_problems()]


def _letter_counts() -> list[tuple[str, str, int]]:
    counts = dict(Letter.objects.values_list("fate").annotate(Count("pk")))
    return [(fate.value, str(fate.label), counts[fate]) for fate in Letter.Fate if fate in counts]
