"""The system's Chromium, driven by Playwright. An error on any page's console fails the test."""

import shutil

import pytest

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Emulating a graphics card costs more than the pages do.
_PLAIN = ["--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # The first has no window of its own to draw, and so takes far less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    chromium = next(filter(None, map(shutil.which, names)), None)
    assert chromium, "the tests need Chromium; `make test` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_OFFLINE + _PLAIN)


@pytest.fixture
def new_page(browser):
    """Opens a page with its own cookies; takes the options of Playwright's `new_context`."""
    pages, errors = [], []

    def open_page(**options):
        page = browser.new_context(**{"locale": "en-GB", **options}).new_page()
        page.on("console", lambda note: note.type == "error" and errors.append(note.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert errors == []
