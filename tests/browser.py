"""The system's Chromium, driven by Playwright. An error on any page's console fails the test."""

import shutil

import pytest

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "the tests need Chromium; `make test` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)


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
