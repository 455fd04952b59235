"""The site, as one of a running contest's jobs."""

import socket
from functools import partial

from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from kletka.contest.services import Service
from kletka.sandbox.policy import MB
from kletka.web.server import serve_on

# Far above a source's limit, so that a file that is merely too long gets the site's own words.
BODY_LIMIT = 1 * MB


def web_service(listener: socket.socket) -> Service:
    application = WSGIHandler()
    reverse("home")  # imports every page now, and not in the first request
    options = {"threads": 4, "connection_limit": 900, "channel_timeout": 30}
    return Service(
        "site", partial(serve_on, listener, application, body_limit=BODY_LIMIT, **options), 1
    )
