"""The system's Chromium, driven by Playwright, and its Firefox, driven by Marionette.

In Chromium, an error on any page's console fails the test.
"""

import shutil

import pytest

from tests.servers import free_port

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Emulating a graphics card costs more than the pages do.
_PLAIN = ["--disable-gpu", "--disable-software-rasterizer"]


def launch(playwright):
    # The first has no window of its own to draw, and so takes far less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    chromium = next(filter(None, map(shutil.which, names)), None)
    assert chromium, "the tests need Chromium; `make test` installs it"
    return playwright.chromium.launch(executable_path=chromium, args=_OFFLINE + _PLAIN)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only a build of its own."""
    from marionette_driver.marionette import Marionette

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "the tests need Firefox; `make test` installs it"
    options = {"headless": True, "workspace": str(tmp_path), "gecko_log": str(tmp_path / "log")}
    options["startup_timeout"] = 300  # for a loaded machine
    # Its own services are sent to a port where nothing listens, and pages share one process.
    prefs = {"network.proxy.type": 1, "fission.autostart": False}
    for scheme in ("http", "ssl"):
        prefs |= {
            f"network.proxy.{scheme}": "127.0.0.1",
            f"network.proxy.{scheme}_port": free_port(),
        }
    driver = Marionette(port=free_port(), app="fxdesktop", bin=program, prefs=prefs, **options)
    try:
        driver.start_session({"acceptInsecureCerts": True})  # the tests' own certificate
        driver.timeout.implicit = 90
        yield driver
    finally:
        driver.instance.close(clean=True)
        driver.instance = None
        driver.delete_session(send_request=False)


def _open(browser, errors, **options):
    page = browser.new_context(**{"locale": "en-GB", **options}).new_page()
    page.on("console", lambda note: note.type == "error" and errors.append(note.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    return page


@pytest.fixture
def new_page(browser):
    """Opens a page with its own cookies; takes the options of Playwright's `new_context`."""
    pages, errors = [], []

    def open_page(**options):
        pages.append(_open(browser, errors, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture(scope="module")
def _shared_page(browser):
    errors = []
    return _open(browser, errors, reduced_motion="reduce"), errors


@pytest.fixture
def page(_shared_page):
    """One page for a module's tests, which is far cheaper. Go to an address by `pages.visit`."""
    page, errors = _shared_page
    errors.clear()
    yield page
    assert errors == []
