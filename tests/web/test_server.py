import http.client
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from kletka.errors import InputError
from kletka.web.server import BusyPortError, serve

ECHO = """
from kletka.web.server import serve
def application(environ, start):
    start("200 OK", [])
    return [environ["wsgi.input"].read()]
serve(application, "127.0.0.1", 0, body_limit=10, ready=lambda address: print(address, flush=True))
"""


def test_it_tells_its_address_and_refuses_a_body_past_the_limit():
    with subprocess.Popen([sys.executable, "-c", ECHO], stdout=subprocess.PIPE, text=True) as echo:
        try:
            address = urlsplit(echo.stdout.readline().strip())
            for body, status in ((b"x" * 10, 200), (b"x" * 11, 413)):
                connection = http.client.HTTPConnection(address.netloc)
                connection.request("POST", "/", body)
                assert connection.getresponse().status == status
                connection.close()
        finally:
            echo.kill()


def test_a_busy_or_impossible_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BusyPortError, match=f"port {port} is in use"):
            serve(print, "127.0.0.1", port, body_limit=1, ready=print)
    with pytest.raises(InputError, match="not 70000"):
        serve(print, "127.0.0.1", 70000, body_limit=1, ready=print)
