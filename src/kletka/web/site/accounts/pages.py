"""Signing up, changing one's details, and a forgotten password."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.db import SessionStore
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kletka.contest.accounts import accounts, addresses, admission
from kletka.contest.apps import config
from kletka.contest.models import Entrant
from kletka.contest.refusal import Refusal
from kletka.web.site.accounts.forms import AccountForm, ResetForm, SignUpForm
from kletka.web.site.backend import origin


@receiver(user_logged_in)
def _delete_expired_sessions(**_details: object) -> None:
    SessionStore.clear_expired()


@receiver(user_logged_in)
def _warn_of_weak_password(request: HttpRequest, user: Entrant, **_details: object) -> None:
    if user.has_weak_password:
        words = _("Your password is easy to guess. Change it on the site, under your nick.")
        messages.warning(request, words)


def sign_up(request: HttpRequest) -> HttpResponse:
    if words := admission.closed_notice():
        return render(request, "site/notice.html", {"words": words}, status=403)
    form = SignUpForm(request.POST or None, request.GET.get("invitation", ""))
    if form.is_valid():
        try:
            entrant = accounts.sign_up(
                **form.cleaned_data,
                origin=origin(request),
                at=timezone.now(),
                language=get_language(),
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, entrant)
            messages.success(request, _("The nick is yours. Choose a problem."))
            _ask_to_confirm(request, entrant)
            return redirect("home")
    return render(request, "site/sign_up.html", {"form": form})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    entrant = cast(Entrant, request.user)
    form = AccountForm(entrant, origin(request), request.POST or None)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, entrant)
        messages.success(request, _("Saved."))
        _ask_to_confirm(request, entrant)
        return redirect("account")
    return render(request, "site/account.html", {"form": form})


def _ask_to_confirm(request: HttpRequest, entrant: Entrant) -> None:
    if entrant.unconfirmed_email:
        words = _("To get letters at %(address)s, open the link that we have sent there.")
        messages.info(request, words % {"address": entrant.unconfirmed_email})


def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a press of a button, since mail scanners open links."""
    if (found := addresses.to_confirm(token)) is None:
        words = _("This link is used or out of date.")
        return render(request, "site/notice.html", {"words": words}, status=404)
    entrant, address = found
    if request.method == "POST":
        addresses.confirm(entrant, address)
        messages.success(request, _("The address is confirmed."))
        return redirect("home")
    return render(request, "site/confirm.html", {"entrant": entrant, "address": address})


def reset(request: HttpRequest) -> HttpResponse:
    form, mail = ResetForm(request.POST or None), config().mail
    can_mail = bool(mail and mail.smtp)
    if can_mail and form.is_valid():
        accounts.send_reset(form.cleaned_data["account"])
        messages.success(request, _("If there is such an entrant, a link is on its way by mail."))
        return redirect("sign-in")
    return render(request, "site/reset.html", {"form": form, "can_mail": can_mail})


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in outdates every form, and so the one that did it, if it is sent again."""
    nick = request.POST.get("nick") or request.POST.get("username") or ""
    if request.user.is_authenticated and accounts.find(nick) == request.user:
        return redirect("home")
    words = _(
        "The form is out of date, or cookies are off. Go back, reload the page and try again."
    )
    return render(request, "site/notice.html", {"words": words}, status=403)
