"""The site as a Django application: one page, its static files, and the calls that it makes.

Any page that the user has open can send requests to a loopback port. So every request must name
this machine as its Host, which defeats DNS rebinding; and every call is a POST that passes Django's
CSRF check, of both a token and the Origin.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST, require_safe

from kletka.errors import InputError, MachineError
from kletka.game.loading import bundled_games
from kletka.report.html.bundle import STATIC as SHARED
from kletka.report.html.parts import inert_json
from kletka.report.html.sentences import translations
from kletka.translation import LANGUAGES, in_language
from kletka.web.play import one_file
from kletka.web.play.call import Action, Call, MalformedCallError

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
# Each has `play.calls.actions`, and scripts and styles in `play/static` and `report/static`.
_GAMES = {name: folder for name, folder in bundled_games().items() if (folder / "play").is_dir()}
_GAME_FOLDERS = {
    f"{name}/{part}/": folder / part / "static"
    for name, folder in _GAMES.items()
    for part in ("report", "play")
}
_FILES = {
    f"{prefix}{file.relative_to(folder).as_posix()}": file
    for prefix, folder in {"": SHARED, "play/": _OWN, **_GAME_FOLDERS}.items()
    for file in folder.rglob("*")
    if file.suffix in _TYPES
}

View = Callable[[HttpRequest], HttpResponse]

urlpatterns: list[URLPattern] = []


def application(
    files: Mapping[str, Path], bots: Mapping[str, Sequence[str]], *, trusted: bool
) -> WSGIApplication:
    """Once in a process, whose main thread must then run `main_thread.run_jobs`.

    By games' names: `files` are the games of one file, and `bots` further opponents.
    """
    actions = one_file.actions(files, bots, trusted=trusted)
    for name in _GAMES:
        calls = import_module(f"kletka.games.{name}.play.calls")
        actions |= calls.actions(() if name in files else bots.get(name, ()), trusted=trusted)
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
        path("call/<path:name>", _call, {"actions": actions}),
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
    links = (f'<link rel="stylesheet" href="static/{each}style.css">' for each in _GAME_FOLDERS)
    values = {"token": get_token(request), "games": " ".join(_GAMES), "styles": "\n".join(links)}
    scripts = (file.read_text("utf-8") for file in _FILES.values() if file.suffix == ".js")
    values["translations"] = inert_json(translations("".join(scripts)))
    return HttpResponse((_OWN / "index.html").read_text("utf-8").format(**values))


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
    wanted = request.headers.get("Accept-Language")  # the page names exactly its own
    with in_language(wanted if wanted in LANGUAGES else "en"):
        return _answer(actions[name], request.body)


def _answer(action: Action, body: bytes) -> HttpResponse:
    try:
        return JsonResponse(action(Call(body)))
    except MalformedCallError as error:
        return JsonResponse({"refused": str(error)}, status=400)
    except (InputError, MachineError) as error:
        return JsonResponse({"refused": str(error)})
