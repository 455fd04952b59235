"""The site as a Django application: one page, its static files, and the calls that it makes.

Any page that the user has open can send requests to a loopback port. So every request must name
this machine as its Host, which defeats DNS rebinding; and every call is a POST that passes Django's
CSRF check, of both a token and the Origin.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST, require_safe

from kletka.battleship.odds import ImpossibleBoardError
from kletka.errors import InputError, MachineError
from kletka.report.html import STATIC as SHARED
from kletka.web.play.battleship import BattleshipCalls
from kletka.web.play.call import Action, Call, MalformedCallError
from kletka.web.play.gomoku import GomokuCalls

BODY_LIMIT = 6_000_000  # a file of 4 MB, in base64

_OWN = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# The site's own scripts are served one folder below those that they share with the report.
_FILES = {file.name: file for file in SHARED.iterdir() if file.suffix in _TYPES} | {
    f"play/{file.name}": file for file in _OWN.iterdir() if file.suffix in _TYPES
}

View = Callable[[HttpRequest], HttpResponse]

urlpatterns: list[URLPattern] = []


def application(bots: Sequence[str], *, trusted: bool) -> WSGIApplication:
    """Once in a process. `bots` are further Battleship opponents, as a command line names them."""
    actions = {**BattleshipCalls(bots, trusted=trusted).actions(), **GomokuCalls().actions()}
    settings.configure(
        SECRET_KEY=secrets.token_urlsafe(),
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        ROOT_URLCONF=__name__,
        MIDDLEWARE=[
            f"{__name__}.confine_page",
            "django.middleware.security.SecurityMiddleware",
            "django.middleware.common.CommonMiddleware",  # which checks the Host
            "django.middleware.csrf.CsrfViewMiddleware",
        ],
        APPEND_SLASH=False,
        # Cookies ignore ports, so a contest site on this machine would share the usual name.
        CSRF_COOKIE_NAME="kletka_play",
        CSRF_COOKIE_HTTPONLY=True,
        DATA_UPLOAD_MAX_MEMORY_SIZE=BODY_LIMIT,
        USE_I18N=False,
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "loggers": {"django.request": {"handlers": ["terminal"]}},
        },
    )
    urlpatterns[:] = [
        path("", _page),
        path("static/<path:name>", _static),
        path("call/<str:name>", _call, {"actions": actions}),
    ]
    return get_wsgi_application()


def confine_page(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        for name, value in _HEADERS.items():
            response[name] = value
        return response

    return middleware


@require_safe
def _page(request: HttpRequest) -> HttpResponse:
    return HttpResponse((_OWN / "index.html").read_text("utf-8").format(token=get_token(request)))


@require_safe
def _static(request: HttpRequest, name: str) -> HttpResponse:
    if (file := _FILES.get(name)) is None:
        raise Http404
    return HttpResponse(file.read_bytes(), content_type=f"{_TYPES[file.suffix]}; charset=utf-8")


@require_POST
def _call(request: HttpRequest, name: str, actions: Mapping[str, Action]) -> HttpResponse:
    """What the user got wrong is an ordinary answer, with the words to show in `refused`."""
    if name not in actions:
        raise Http404
    try:
        return JsonResponse(actions[name](Call(request.body)))
    except MalformedCallError as error:
        return JsonResponse({"refused": str(error)}, status=400)
    except ImpossibleBoardError as error:
        return JsonResponse({"refused": str(error), "cells": error.cells})
    except (InputError, MachineError) as error:
        return JsonResponse({"refused": str(error)})
