"""A problem's page and files."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kletka.contest.entries import accepting
from kletka.contest.models import Announcement, Entrant, Entry
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem, PackageProblem, Problem, all_problems
from kletka.contest.refusal import Refusal
from kletka.errors import InputError
from kletka.judge.package.problem import Problem as Package
from kletka.sandbox.policy import KB
from kletka.web.site.downloads import download
from kletka.web.site.entries.forms import UploadForm
from kletka.web.site.middleware import SECURITY_POLICY
from kletka.web.site.problems import editor, limits, statements


def problem_page(request: HttpRequest, number: int) -> HttpResponse:
    period = Period.load()
    problem = visible_problem(request, number, period)
    form = None
    if request.method == "POST":
        if not isinstance(request.user, Entrant):
            messages.error(request, _("The program was not taken. Sign in, and send it again."))
            return redirect_to_login(request.path)
        form = UploadForm(problem, request.POST, request.FILES)
        if form.is_valid() and (entry := _accept(request.user, problem, form, period)):
            return redirect("entry", entry.pk)
    context = {
        **_contents(problem, period),
        "period": period,
        "problem": problem,
        "kilobytes": problem.source_limit // KB,
        "announcements": Announcement.objects.filter(problem=problem.key),
    }
    if isinstance(request.user, Entrant):
        context |= editor.context(request.user, problem, form)
    response = render(request, "site/problem.html", context)
    # A statement gives its pictures' widths and its cells' alignment in `style` attributes.
    response["Content-Security-Policy"] = f"{SECURITY_POLICY}; style-src-attr 'unsafe-inline'"
    return response


@require_POST
def draft(request: HttpRequest, number: int) -> HttpResponse:
    return editor.save_draft(request, visible_problem(request, number, Period.load()))


def problem_file(request: HttpRequest, number: int, name: str) -> HttpResponseBase:
    """The statement as a file, a picture in it, or a game's file to start from."""
    problem = visible_problem(request, number, Period.load())
    if isinstance(problem, GameProblem) and name in (files := problem.downloads()):
        return download(name, files[name])
    with _missing_if_unreadable():
        return statements.file_response(_package(problem), name)


def attachment(request: HttpRequest, number: int, name: str) -> HttpResponseBase:
    problem = visible_problem(request, number, Period.load())
    with _missing_if_unreadable():
        if not (path := _package(problem).attachments().get(name)):
            raise Http404
        return FileResponse(path.open("rb"), as_attachment=True, filename=path.name)


def solution(request: HttpRequest, number: int, name: str) -> HttpResponse:
    period = Period.load()
    with _missing_if_unreadable():
        files = _solutions(visible_problem(request, number, period), period)
    if name not in files:
        raise Http404
    return download(name, files[name])


def _contents(problem: Problem, period: Period) -> dict[str, object]:
    """What the page shows of the problem, as its files now are."""
    try:
        contents = {}
        if isinstance(problem, GameProblem):
            contents = _game_contents(problem)
        elif isinstance(problem, PackageProblem):
            contents = _package_contents(problem)
        return contents | {"solutions": _solutions(problem, period)}
    except (InputError, OSError):  # the organiser's page says why
        return {"is_unreadable": True}


def _game_contents(problem: GameProblem) -> dict[str, object]:
    return {
        "statement": statements.of_game(problem),
        "limits": limits.of_game(problem),
        "starters": list(problem.starters()),
        "testers": list(problem.home_testers()),
        "rules_file": next(iter(problem.rules_file()), None),
    }


def _package_contents(problem: PackageProblem) -> dict[str, object]:
    package = problem.read()
    return {
        "statement": statements.of_package(package),
        "limits": limits.of_package(problem, package),
        "package": package.settings,
        "attachments": list(package.attachments()),
    }


def _package(problem: Problem) -> Package:
    if not isinstance(problem, PackageProblem):
        raise Http404
    return problem.read()


@contextmanager
def _missing_if_unreadable() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise Http404 from error


def _accept(entrant: Entrant, problem: Problem, form: UploadForm, period: Period) -> Entry | None:
    source, named = form.sent()
    identity = (
        entrant.pk,
        problem.key,
        form.cleaned_data["compiler"],
        form.cleaned_data["ticket"] or secrets.token_hex(),
    )
    fingerprint = hashlib.sha256(ascii(identity).encode() + source.content).hexdigest()
    try:
        return accepting.accept(entrant, problem, named, source, period.now, fingerprint)
    except Refusal as refusal:
        for reason in refusal.reasons:
            form.add_error(None, reason)
        return None


def _may_read(request: HttpRequest, period: Period) -> bool:
    return period.has_started or request.user.is_staff


def visible_problem(request: HttpRequest, number: int, period: Period) -> Problem:
    if not (_may_read(request, period) and 1 <= number <= len(all_problems())):
        raise Http404
    return all_problems()[number - 1]


def _solutions(problem: Problem, period: Period) -> dict[str, bytes]:
    return problem.solutions() if period.has_results else {}
