"""Serves a WSGI application with waitress."""

import errno
import logging
import socket
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import create_server

from kletka.errors import InputError
from kletka.translation import gettext as _


class BusyPortError(InputError):
    """Another program listens on that port."""


def serve_on(
    listener: socket.socket, application: WSGIApplication, *, body_limit: int, **options: Any
) -> None:
    """A request's body of more than `body_limit` bytes is answered 413."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short wait
    create_server(
        application,
        sockets=[listener],
        max_request_body_size=body_limit + 1,  # waitress refuses this size itself
        asyncore_use_poll=True,
        ident="kletka",
        **options,
    ).run()


def address(host: str, listener: socket.socket) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}:{listener.getsockname()[1]}/"


def listen(host: str, port: int) -> socket.socket:
    """Port 0 means any free one."""
    if not 0 <= port <= 65535:
        raise InputError(_("a port is from 0 to 65535, not {port}").format(port=port))
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BusyPortError(
                _(
                    "port {port} is in use by another program; stop that, or choose another --port"
                ).format(port=port)
            ) from error
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(
            _("can't listen on {host}, port {port}: {cause}").format(
                host=host, port=port, cause=cause
            )
        ) from error
