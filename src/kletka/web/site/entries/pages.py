"""One's own entries and verdicts."""

from collections.abc import Iterator

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from kletka.contest.entries.playing import choosable, playing, rule
from kletka.contest.judging import findings
from kletka.contest.mail import replies
from kletka.contest.models import Entry, EntryStatus
from kletka.contest.period import Period
from kletka.contest.problems import find_problem
from kletka.contest.results import tournaments
from kletka.languages.sources import is_archive, plain_source, unpack
from kletka.sandbox.policy import KB
from kletka.text import decode, printable
from kletka.web.site.downloads import download
from kletka.web.site.entries.verdicts import tone

_PAGE = 50
_SHOWN_LIMIT = 256 * KB


@login_required
def entry_list(request: HttpRequest) -> HttpResponse:
    own = Entry.objects.filter(entrant=request.user.pk)
    page = Paginator(own.defer("source", "findings").reverse(), _PAGE).get_page(
        request.GET.get("page")
    )
    choices = _choices(request)
    rows = [_described(entry) | choices.get(entry.pk, {}) for entry in page]
    is_waiting = any(entry.verdict == EntryStatus.WAITING for entry in page)
    return render(
        request, "site/entries.html", {"rows": rows, "page": page, "is_waiting": is_waiting}
    )


@login_required
def entry(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _visible(request, pk)
    context = {
        **_described(shown),
        "is_waiting": shown.verdict == EntryStatus.WAITING,
        "findings": findings.shown(shown.findings),
        "files": list(_shown_files(bytes(shown.source))),
    }
    context |= _choices(request).get(pk, {}) | {"rule": rule()}
    return render(request, "site/entry.html", context)


@login_required
def source(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _visible(request, pk)
    return download(shown.file_name, bytes(shown.source))


def _visible(request: HttpRequest, pk: int) -> Entry:
    """Another's entry is as absent as one that doesn't exist, unless it has been published."""
    is_open_to_them = request.user.is_staff or pk in tournaments.published_entries()
    owner = {} if is_open_to_them else {"entrant": request.user.pk}
    return get_object_or_404(Entry, pk=pk, **owner)


def _choices(request: HttpRequest) -> dict[int, dict[str, object]]:
    """For each of one's bots that could play, whether it does, and whether it can be chosen."""
    own, is_open = choosable().filter(entrant=request.user.pk), Period.load().is_open
    plays, numbers = set(playing(own).values()), own.values_list("pk", flat=True)
    return {pk: {"plays": pk in plays, "can_play": is_open} for pk in numbers}


def _described(entry: Entry) -> dict[str, object]:
    problem = find_problem(entry.problem)
    return {
        "entry": entry,
        "number": problem and problem.number,
        "title": problem.heading if problem else entry.problem,
        "words": replies.verdict_words(entry),
        "tone": tone(entry),
    }


def _shown_files(source: bytes) -> Iterator[tuple[str, str]]:
    """Each one's name in its zip, if any, and its text. Data, and very long text, is left out."""
    room = _SHOWN_LIMIT
    for name, content in (unpack(source) if is_archive(source) else {"": source}).items():
        is_shown = len(content) <= room and plain_source(content) is not None
        room -= len(content) if is_shown else 0
        yield name, printable(decode(content).replace("\r", "")) if is_shown else "…"
