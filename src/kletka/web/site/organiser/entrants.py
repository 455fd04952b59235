"""Who has entered and who may: class lists, password slips and the invitation code."""

from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.core.signing import BadSignature
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from kletka.contest.accounts import enrolling, slips
from kletka.contest.mail.replies import site_address
from kletka.contest.models import Entrant, Entry, SignUp, State
from kletka.web.site.accounts.access import organiser_only
from kletka.web.site.organiser.forms import AccessForm, ClassListForm, EnrolForm, SlipsForm


@organiser_only
def entrant_list(request: HttpRequest) -> HttpResponse:
    """Its form gives new passwords to those who are ticked."""
    form = SlipsForm(request.POST or None)
    if form.is_valid():
        slips.issue(form.cleaned_data["chosen"], form.cleaned_data["ticket"])
        return redirect("slips", form.cleaned_data["ticket"])
    sent = Entry.objects.order_by().values_list("entrant").annotate(Count("pk"), Max("received_at"))
    activity = {pk: rest for pk, *rest in sent}
    entrants = sorted(Entrant.objects.filter(is_staff=False), key=_register_order)
    context = {
        "form": form,
        "rows": [(entrant, *activity.get(entrant.pk, (0, None))) for entrant in entrants],
        "has_list": any(entrant.is_listed for entrant in entrants),
    }
    return render(request, "organiser/entrants.html", context)


@organiser_only
def access(request: HttpRequest) -> HttpResponse:
    form, state = AccessForm(request.POST or None), State.load()
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("access")
    link = f"{site_address()}/sign-up/?{urlencode({'invitation': state.invitation})}"
    context = {"form": form, "link": link if state.sign_up == SignUp.INVITED else ""}
    return render(request, "organiser/access.html", context)


@organiser_only
def class_list(request: HttpRequest) -> HttpResponse:
    """Shows what it has read, and stores nothing."""
    form = ClassListForm(request.POST, request.FILES) if request.POST else ClassListForm()
    if not form.is_valid():
        return render(request, "organiser/class_list.html", {"form": form})
    planned = enrolling.plan(form.found.pupils)
    context = {
        "form": EnrolForm(),
        "rows": [(enrolment, EnrolForm.row_value(enrolment)) for enrolment in planned],
        "left_out": form.found.left_out,
    }
    return render(request, "organiser/preview.html", context)


@organiser_only
@require_POST
def enrol(request: HttpRequest) -> HttpResponse:
    form = EnrolForm(request.POST)
    try:
        planned = form.enrolments() if form.is_valid() else []
    except BadSignature:
        planned = []
    if not planned:
        messages.error(request, _("Nobody was ticked, so nobody was added."))
        return redirect("class-list")
    ticket = form.cleaned_data["ticket"]
    if lost := enrolling.enrol(planned, ticket):
        words = _("These nicks were taken meanwhile, so import the list again: %(nicks)s.")
        messages.error(request, words % {"nicks": ", ".join(lost)})
    if slips.issued(ticket):
        return redirect("slips", ticket)
    messages.success(request, _("Saved."))
    return redirect("entrants")


@organiser_only
@never_cache
def slip_sheet(request: HttpRequest, ticket: str) -> HttpResponse:
    context = {
        "slips": sorted(slips.issued(ticket), key=lambda slip: _register_order(slip[0])),
        "site": site_address(),
        "is_local": urlsplit(site_address()).hostname in ("127.0.0.1", "::1", "localhost"),
        "is_open": State.load().sign_up == SignUp.OPEN,
    }
    return render(request, "organiser/slips.html", context)


def _register_order(entrant: Entrant) -> tuple[int, str, str]:
    """By class, 9A before 10A, and then by name."""
    name = f"{entrant.last_name or entrant.username} {entrant.first_name}"
    return len(entrant.group), entrant.group.casefold(), name.casefold().replace("ё", "е")
