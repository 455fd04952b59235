"""The front page, statements and uploading."""

import hashlib
import secrets

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from kletka.battleship.builtin import builtin_source
from kletka.contest import deadline, entries, replies, tasks
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.models import Entrant, Entry, State
from kletka.contest.refusal import Refusal
from kletka.sandbox.policy import MB, SOURCE_LIMIT
from kletka.web.site import statements
from kletka.web.site.downloads import download
from kletka.web.site.forms import UploadForm


def home(request: HttpRequest) -> HttpResponse:
    state, mail = State.load(), config().mail
    own = Entry.objects.filter(entrant=request.user.pk)
    solved = set(own.filter(verdict__in=("AC", "OK")).values_list("task", flat=True))
    shown = config().tasks if _may_read(request) else ()
    context = {
        **_timing(state),
        "problems": [(config().number(t), tasks.title(t), t, t.key in solved) for t in shown],
        "address": mail.address if mail and mail.imap else None,
        "blank_form": "\n".join(replies.blank_form()),
    }
    return render(request, "site/home.html", context)


def problem(request: HttpRequest, number: int) -> HttpResponse:
    task, state = _task(request, number), State.load()
    if request.method == "POST":
        if not isinstance(request.user, Entrant):
            messages.error(request, _("The file was not taken. Sign in, and send it again."))
            return redirect_to_login(request.path)
        form = UploadForm(task, request.POST, request.FILES)
        if form.is_valid() and (entry := _accept(request.user, task, form)):
            return redirect("entry", entry.pk)
    else:
        own = Entry.objects.filter(entrant=request.user.pk).values_list("compiler", flat=True)
        form = UploadForm(task, compiler=own.last())
    context = {
        **_timing(state),
        "title": tasks.title(task),
        "number": number,
        "task": task,
        "form": form,
        "source_limit": SOURCE_LIMIT,
        "statement": statements.inline(task),
        "solutions": [name for name, _content in tasks.solutions(task)]
        if deadline.has_results(state)
        else [],
    }
    if task.package:
        package = tasks.problem(task)
        context |= {
            "package": package,
            "seconds": tasks.time_limit(task),
            "megabytes": package.memory // MB,
            "samples": statements.samples(package),
        }
    return render(request, "site/problem.html", context)


def problem_file(request: HttpRequest, number: int, name: str) -> HttpResponseBase:
    """The statement as a file, a picture in it, or the module to start from."""
    task = _task(request, number)
    if task.game == "battleship" and name == "sample.cpp":
        return download(name, builtin_source("sample"))
    if (path := statements.attached_file(task, name)) is None:
        raise Http404
    response = FileResponse(path.open("rb"))
    if path.suffix != ".pdf":  # browsers show no PDF in a sandbox
        response["Content-Security-Policy"] = "sandbox; default-src 'self' 'unsafe-inline' data:"
    return response


def solution(request: HttpRequest, number: int, name: str) -> HttpResponse:
    files = (
        dict(tasks.solutions(_task(request, number))) if deadline.has_results(State.load()) else {}
    )
    if name not in files:
        raise Http404
    return download(name, files[name])


def _accept(entrant: Entrant, task: Task, form: UploadForm) -> Entry | None:
    upload, compiler = form.cleaned_data["source"], form.cleaned_data["compiler"]
    source = entries.Source(upload.name, upload.read())
    identity = (entrant.pk, task.key, compiler, form.cleaned_data["ticket"] or secrets.token_hex())
    fingerprint = hashlib.sha256(ascii(identity).encode() + source.content).hexdigest()
    try:
        return entries.accept(entrant, task, compiler, source, timezone.now(), fingerprint)
    except Refusal as refusal:
        for reason in refusal.reasons:
            form.add_error(None, reason)
        return None


def _may_read(request: HttpRequest) -> bool:
    return deadline.has_started(timezone.now()) or request.user.is_staff


def _task(request: HttpRequest, number: int) -> Task:
    if not (_may_read(request) and 1 <= number <= len(config().tasks)):
        raise Http404
    return config().tasks[number - 1]


def _timing(state: State) -> dict[str, object]:
    now = timezone.now()
    return {
        "has_started": deadline.has_started(now),
        "is_open": deadline.has_started(now) and now < deadline.end(state),
        "has_results": deadline.has_results(state),
        "start": deadline.spell(deadline.start(state)),
        "end": deadline.spell_end(state),
    }
