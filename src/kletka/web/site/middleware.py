"""What every page gets."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from kletka.contest.accounts.admission import takes_new_nicks
from kletka.contest.apps import config
from kletka.contest.serving.status import status_lines

SECURITY_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def locked_down(
    view: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.setdefault("Content-Security-Policy", SECURITY_POLICY)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return respond


def contest_context(request: HttpRequest) -> dict[str, object]:
    """The functions are called only where they are shown."""
    return {
        "contest_title": config().title,
        "status_lines": status_lines,
        "takes_new_nicks": takes_new_nicks,
    }
