"""Someone on a contest's site."""

import re

import pytest

from tests.servers import until


class Visitor:
    """Cookies and forms, without a page to draw."""

    def __init__(self, context, url):
        self.requests, self.url = context.request, url

    def get(self, path):
        return self.requests.get(self.url + path)

    def post(self, path, headers=None, page=None, **fields):
        """`page` is where the form is, if not at `path`."""
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get(page or path).text())[1]
        fields["csrfmiddlewaretoken"] = token
        return self.requests.post(self.url + path, multipart=fields, headers=headers)

    def sign_up(self, nick, **details):
        usual = {"password": "kD82mq", "email": f"{nick.encode('idna').decode()}@example.org"}
        return self.post("/sign-up/", nick=nick, **usual | details)

    def sign_in(self, nick, password):
        return self.post("/sign-in/", username=nick, password=password).text()

    def upload(self, number, source, **fields):
        return self.post(f"/problems/{number}/", compiler="cl", source=file_of(source), **fields)

    def act(self, model, action, pk):
        return self.post(f"/admin/contest/{model}/", action=action, _selected_action=pk, index=0)

    def sees(self, path, words):
        return until(lambda: words in self.get(path).text())


@pytest.fixture
def visitor(browser):
    contexts = []

    def open_one(server):
        contexts.append(browser.new_context())
        return Visitor(contexts[-1], server.url)

    yield open_one
    for context in contexts:
        context.close()


def file_of(source):
    return {"name": "<i>.cpp", "mimeType": "text/plain", "buffer": source.encode()}
