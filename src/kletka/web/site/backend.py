"""Signs in by nick, for the site and for the organiser's pages alike."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils import timezone

from kletka.contest.accounts import accounts
from kletka.contest.models import Entrant
from kletka.web.site.accounts.forms import refusals_shown


def origin(request: HttpRequest | None) -> str:
    return request.META.get("REMOTE_ADDR", "") if request else ""


class NickBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> Entrant | None:
        if not (password and (entrant := accounts.find(username or ""))):
            return None
        with refusals_shown():
            is_owner = accounts.is_owner(entrant, password, origin(request), timezone.now())
        return entrant if is_owner else None
