"""Replays, which are pages of their own that the site shows in a frame."""

from threading import Lock

from django.http import HttpResponse

from kletka.contest.problems import GameProblem
from kletka.game.loading import stored_viewer
from kletka.game.outcome import Record

_drawing = Lock()  # the sandbox serves one thread at a time


def frame_response(page: str | bytes) -> HttpResponse:
    """The page carries a policy of its own, which allows its script by its hash."""
    return HttpResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'self'"})


def replay_page(problem: GameProblem, record: Record, bot: str) -> str:
    """Only what `bot` knew. The organiser's game draws its boards in the sandbox."""
    from kletka.report.html import render_series  # here, since NumPy is slow to import

    settings = {"game": problem.game.name, **problem.game.settings()}
    with _drawing:
        return render_series(stored_viewer(settings), [record], bot, settings)
