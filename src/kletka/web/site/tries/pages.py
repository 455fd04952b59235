"""Takes a try, and shows how it went. Only its author ever sees one."""

import zlib

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from kletka.contest.models import Entrant, Try
from kletka.contest.period import Period
from kletka.contest.problems import Problem
from kletka.contest.refusal import Refusal
from kletka.contest.tries.accepting import accept_try
from kletka.web.site.entries.forms import UploadForm
from kletka.web.site.frames import frame_response
from kletka.web.site.problems.pages import visible_problem
from kletka.web.site.tries.panel import panel_context


def tries(request: HttpRequest, number: int) -> HttpResponse:
    """The panel with one's latest try. Without a script, a form goes back to the problem's page."""
    problem, reasons = visible_problem(request, number, Period.load()), []
    if request.method == "POST":
        try:
            _accept(request, problem)
        except Refusal as refusal:
            reasons = list(refusal.reasons)
        if "X-Part" not in request.headers:
            for reason in reasons:
                messages.error(request, reason)
            return redirect(reverse("problem", args=[number]) + ("" if reasons else "#try"))
    context = {"refusals": reasons} if reasons else panel_context(request, problem)
    return render(request, "site/tries/result.html", context)


@require_GET
def findings(request: HttpRequest, number: int) -> HttpResponse:
    problem = visible_problem(request, number, Period.load())
    return render(request, "site/tries/findings.html", panel_context(request, problem))


@login_required
def replays(request: HttpRequest, pk: int) -> HttpResponse:
    shown = Try.objects.filter(entrant=request.user.pk).exclude(page=b"").only("page")
    return frame_response(zlib.decompress(get_object_or_404(shown, pk=pk).page))


def _accept(request: HttpRequest, problem: Problem) -> None:
    if not isinstance(request.user, Entrant):
        raise Refusal(_("You are signed out. Sign in again in another tab, and reload this one."))
    if not (form := UploadForm(problem, request.POST, request.FILES)).is_valid():
        raise Refusal(*(str(error) for errors in form.errors.values() for error in errors))
    (source, named), given = form.sent(), request.POST
    own_input = given.get("input", "") if given.get("tests") == "own" else None
    accept_try(
        request.user,
        problem,
        named,
        source,
        opponent=given.get("opponent", ""),
        own_input=own_input,
        on_all_tests=given.get("tests") == "all",
    )
