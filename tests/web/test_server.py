import http.client
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from kletka.errors import InputError
from kletka.web.server import BusyPortError, listen

ECHO = """
from kletka.web.server import address, listen, serve_on
def application(environ, start):
    start("200 OK", [])
    return [environ["wsgi.input"].read()]
print(address("127.0.0.1", listener := listen("127.0.0.1", 0)), flush=True)
serve_on(listener, application, body_limit=10)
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
            listen("127.0.0.1", port)
    with pytest.raises(InputError, match="not 70000"):
        listen("127.0.0.1", 70000)
