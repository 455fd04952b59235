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

from kletka.contest.accounts import accounts
from kletka.contest.apps import config
from kletka.contest.models import Entrant
from kletka.contest.refusal import Refusal
from kletka.web.site.accounts.forms import AccountForm, ResetForm, SignUpForm
from kletka.web.site.backend import origin


@receiver(user_logged_in)
def _delete_expired_sessions(**_details: object) -> None:
    SessionStore.clear_expired()


def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        try:
            entrant = accounts.sign_up(
                **form.cleaned_data,
                origin=origin(request),
                at=timezone.now(),
                language=get_language(),
            )
        except Refusal as refusal:
            form.add_error("nick", str(refusal))
        else:
            login(request, entrant)
            messages.success(request, _("The nick is yours. Choose a problem."))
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
        return redirect("account")
    return render(request, "site/account.html", {"form": form})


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
