"""The site, as one of a running contest's jobs."""

import socket
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse
from waitress.task import ThreadedTaskDispatcher

from kletka.contest.serving.supervisor import Job
from kletka.web.server import serve_on
from kletka.web.site.entries.forms import upload_limit


class _TwoQueues:
    """Pages don't wait behind the crowd that uploads, or signs in, in the last minute."""

    def __init__(self) -> None:
        self._pages, self._forms = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        for queue in (self._pages, self._forms):
            queue.set_thread_count(2)

    def add_task(self, channel: Any) -> None:
        is_form = getattr(channel.requests[0], "command", None) == "POST"
        (self._forms if is_form else self._pages).add_task(channel)


def site_job(listener: socket.socket) -> Job:
    application = WSGIHandler()
    reverse("home")  # imports every page now, and not in the first request

    def run() -> None:
        options = {"connection_limit": 900, "channel_timeout": 30, "_dispatcher": _TwoQueues()}
        serve_on(listener, application, body_limit=upload_limit(), **options)

    return Job("site", run, 1)
