"""Makes the calls that the page would."""

import http.client
import json
import re
from urllib.parse import urlsplit


class Client:
    def __init__(self, site):
        self.host = urlsplit(site).netloc
        response, page = self.send("GET", "/")
        self.headers = {
            "Cookie": response.getheader("Set-Cookie").partition(";")[0],
            "X-CSRFToken": re.search(rb'"token" content="(\w+)"', page)[1].decode(),
            "Origin": f"http://{self.host}",
        }

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(self.host)
        try:
            connection.request(method, path, body, headers or {})
            return (response := connection.getresponse()), response.read()
        finally:
            connection.close()

    def status(self, name, body="{}", **changes):
        headers = {key: value for key, value in (self.headers | changes).items() if value}
        return self.send("POST", f"/call/{name}", body, headers)[0].status

    def call(self, action, /, **fields):
        return json.loads(self.send("POST", f"/call/{action}", json.dumps(fields), self.headers)[1])
