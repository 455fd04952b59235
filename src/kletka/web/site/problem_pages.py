"""The front page, statements and uploading."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from kletka.contest import entries, replies, tasks
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.deadline import Period
from kletka.contest.models import Entrant, Entry, Verdict
from kletka.contest.refusal import Refusal
from kletka.contest.sources import Source
from kletka.errors import InputError
from kletka.games.battleship.builtin import builtin_source
from kletka.sandbox.policy import MB, SOURCE_LIMIT
from kletka.web.site import statements
from kletka.web.site.downloads import download
from kletka.web.site.forms import UploadForm
from kletka.web.site.middleware import SECURITY_POLICY


def home(request: HttpRequest) -> HttpResponse:
    period, mail = Period.load(), config().mail
    passed = Entry.objects.filter(verdict__in=(Verdict.ACCEPTED, Verdict.PLAYS))
    solved = set(passed.filter(entrant=request.user.pk).values_list("task", flat=True))
    shown = config().tasks if _may_read(request, period) else ()
    context = {
        "period": period,
        "problems": [(config().number(t), tasks.title(t), t, t.key in solved) for t in shown],
        "address": mail.address if mail and mail.imap else None,
        "blank_form": "\n".join(replies.blank_form()),
    }
    return render(request, "site/home.html", context)


def problem(request: HttpRequest, number: int) -> HttpResponse:
    period = Period.load()
    task = _task(request, number, period)
    if request.method == "POST":
        if not isinstance(request.user, Entrant):
            messages.error(request, _("The file was not taken. Sign in, and send it again."))
            return redirect_to_login(request.path)
        form = UploadForm(task, request.POST, request.FILES)
        if form.is_valid() and (entry := _accept(request.user, task, form, period)):
            return redirect("entry", entry.pk)
    else:
        own = Entry.objects.filter(entrant=request.user.pk).values_list("compiler", flat=True)
        form = UploadForm(task, compiler=own.last())
    context = {
        **_contents(task, period),
        "period": period,
        "title": tasks.title(task),
        "number": number,
        "task": task,
        "form": form,
        "source_limit": SOURCE_LIMIT,
    }
    response = render(request, "site/problem.html", context)
    # A statement gives its pictures' widths and its cells' alignment in `style` attributes.
    response["Content-Security-Policy"] = f"{SECURITY_POLICY}; style-src-attr 'unsafe-inline'"
    return response


def problem_file(request: HttpRequest, number: int, name: str) -> HttpResponseBase:
    """The statement as a file, a picture in it, or the module to start from."""
    task = _task(request, number, Period.load())
    if task.game == "battleship" and name == "sample.cpp":
        return download(name, builtin_source("sample"))
    with _missing_if_unreadable():
        if task.package:
            tasks.read(task)
        return statements.file_response(task, name)


def attachment(request: HttpRequest, number: int, name: str) -> HttpResponseBase:
    task = _task(request, number, Period.load())
    with _missing_if_unreadable():
        if not (task.package and (path := tasks.read(task).attachments().get(name))):
            raise Http404
        return FileResponse(path.open("rb"), as_attachment=True, filename=path.name)


def solution(request: HttpRequest, number: int, name: str) -> HttpResponse:
    period = Period.load()
    with _missing_if_unreadable():
        files = _solutions(_task(request, number, period), period)
    if name not in files:
        raise Http404
    return download(name, files[name])


def _contents(task: Task, period: Period) -> dict[str, object]:
    """What the page shows of the problem, as its files now are."""
    contents: dict[str, object] = {}
    try:
        if task.package:
            package = tasks.read(task)
            contents = {
                "package": package.settings,
                "seconds": tasks.time_limit(task),
                "megabytes": package.settings.limits.memory // MB,
                "attachments": list(package.attachments()),
            }
        contents |= {"statement": statements.inline(task), "solutions": _solutions(task, period)}
    except (InputError, OSError):  # the organiser's page says why
        contents["is_unreadable"] = True
    return contents


@contextmanager
def _missing_if_unreadable() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise Http404 from error


def _accept(entrant: Entrant, task: Task, form: UploadForm, period: Period) -> Entry | None:
    upload, compiler = form.cleaned_data["source"], form.cleaned_data["compiler"]
    source = Source(upload.name, upload.read())
    identity = (entrant.pk, task.key, compiler, form.cleaned_data["ticket"] or secrets.token_hex())
    fingerprint = hashlib.sha256(ascii(identity).encode() + source.content).hexdigest()
    try:
        return entries.accept(entrant, task, compiler, source, period.now, fingerprint)
    except Refusal as refusal:
        for reason in refusal.reasons:
            form.add_error(None, reason)
        return None


def _may_read(request: HttpRequest, period: Period) -> bool:
    return period.has_started or request.user.is_staff


def _task(request: HttpRequest, number: int, period: Period) -> Task:
    if not (_may_read(request, period) and 1 <= number <= len(config().tasks)):
        raise Http404
    return config().tasks[number - 1]


def _solutions(task: Task, period: Period) -> dict[str, bytes]:
    return dict(tasks.solutions(task)) if period.has_results else {}
