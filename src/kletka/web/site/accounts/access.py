"""Who may see a page. Anyone else is sent to sign in."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase

from kletka.contest.models import State

_Arguments = ParamSpec("_Arguments")
_View = Callable[Concatenate[HttpRequest, _Arguments], HttpResponseBase]


def may_see_standings(request: HttpRequest) -> bool:
    return request.user.is_authenticated or not State.load().hides_standings


def hidden_from_strangers(view: _View[_Arguments]) -> _View[_Arguments]:
    """For every page that shows others' nicks, places or games."""
    return _guarded(view, may_see_standings)


def organiser_only(view: _View[_Arguments]) -> _View[_Arguments]:
    return _guarded(view, lambda request: request.user.is_staff)


def _guarded(
    view: _View[_Arguments], is_allowed: Callable[[HttpRequest], bool]
) -> _View[_Arguments]:
    @wraps(view)
    def guarded(
        request: HttpRequest, /, *values: _Arguments.args, **named: _Arguments.kwargs
    ) -> HttpResponseBase:
        if is_allowed(request):
            return view(request, *values, **named)
        return redirect_to_login(request.get_full_path())

    return guarded
