"""The export's two tables: a row for each entrant, and a row for each entry."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePosixPath

from django.db.models import Max, Min
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from kletka.contest.models import Entrant, Entry, EntryStatus
from kletka.contest.problems import find_problem, game_problems, package_problems
from kletka.contest.results import tournaments
from kletka.contest.results.gradebook import gradebook_rows
from kletka.contest.results.standings import counted_entries


def local(moment: datetime | None) -> datetime | None:
    """As a spreadsheet holds a time: by the contest's clock, with no zone."""
    return moment and timezone.localtime(moment).replace(tzinfo=None, microsecond=0)


def result_rows() -> Iterator[list[object]]:
    """The gradebook, with each entrant's class and dates."""
    headings, *rows = gradebook_rows()
    judged, entries = package_problems(), counted_entries().order_by()
    groups = dict(Entrant.objects.values_list("username", "group"))
    last = dict(entries.values_list("entrant__username").annotate(Max("received_at")))
    accepted = entries.filter(verdict=EntryStatus.ACCEPTED)
    firsts = accepted.values_list("entrant__username", "problem").annotate(Min("received_at"))
    solved = {(nick, key): at for nick, key, at in firsts}
    dates = [_("%(problem)s: solved at") % {"problem": problem.heading} for problem in judged]
    yield [*headings[:3], capfirst(_("class")), *headings[3:], *dates, _("Last entry")]
    for row in rows:
        nick = str(row[0])
        moments = [*(solved.get((nick, problem.key)) for problem in judged), last.get(nick)]
        yield [*row[:3], groups[nick], *row[3:], *map(local, moments)]


def index_headings() -> dict[str, str]:
    """As scripts read them, and in the active language."""
    headings = {
        "entry": _("entry"),
        "received": _("received"),
        "nick": _("nick"),
        "surname": _("surname"),
        "first_name": _("first name"),
        "class": _("class"),
        "problem": _("problem"),
        "compiler": _("compiler"),
        "verdict": _("verdict"),
        "score": _("score"),
        "plays": _("plays in the tournament"),
        "file": _("file"),
    }
    return {name: str(capfirst(words)) for name, words in headings.items()}


def index_rows(entries: list[Entry], yes: str) -> Iterator[list[object]]:
    playing = {pk for problem in game_problems() for pk in tournaments.players(problem).values()}
    for entry in entries:
        entrant = entry.entrant
        yield [
            *(entry.pk, local(entry.received_at)),
            *(entrant.username, entrant.last_name, entrant.first_name, entrant.group),
            *(entry.problem, entry.compiler, entry.verdict, entry.score),
            *(yes if entry.pk in playing else "", source_path(entry)),
        ]


def source_path(entry: Entry) -> str:
    """Windows takes it too: with a number in each part, none is a name like `con`."""
    number = problem.number if (problem := find_problem(entry.problem)) else 0
    folder, nick = (re.sub(r"[^\w-]", "_", n)[:60] for n in (entry.problem, entry.entrant.username))
    return f"sources/{number}-{folder}/{nick}-{entry.pk}{PurePosixPath(entry.file_name).suffix}"
