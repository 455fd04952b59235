"""Runs games' code and talks to bots, one job at a time, while other threads serve the pages.

The sandbox serves one thread. It is the main one, as only there can a timer break off a game's
code that doesn't return.
"""

import contextvars
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from kletka.errors import MachineError
from kletka.translation import gettext as _

WAIT_SECONDS = 120  # more than a bot or the compiler may take

_T = TypeVar("_T")
_jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()


def submit(job: Callable[[], _T]) -> Future[_T]:
    future: Future[_T] = Future()
    in_same_language = contextvars.copy_context().run
    _jobs.put((lambda: in_same_language(job), future))
    return future


def call(job: Callable[[], _T]) -> _T:
    future = submit(job)
    try:
        return future.result(WAIT_SECONDS)
    except TimeoutError:
        future.cancel()
        raise MachineError(
            _("a game or a bot has stopped answering; restart kletka play")
        ) from None


def run_jobs(server: threading.Thread) -> None:
    """For as long as the server runs."""
    while server.is_alive():
        with suppress(queue.Empty):
            _run(*_jobs.get(timeout=1))


def _run(job: Callable[[], _T], future: Future[_T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:  # raised again for the page that is waiting
            future.set_exception(error)
