"""What holds for every page: it fits a phone, speaks Russian, and can be read by a machine."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # for a loaded machine

PHONE = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark", "locale": "ru-RU"}


def visit(page, url):
    """An address that differs only after its # loads nothing, so the old view is cleared first."""
    page.evaluate("""() => {
        document.querySelector("main")?.replaceChildren();
        history.replaceState(null, "", "#left");
    }""")
    page.goto(url)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def upload(page, name, source):
    file = {"name": name, "mimeType": "text/plain", "buffer": source.encode()}
    page.locator("[type=file]").set_input_files(file)


def assert_fits_and_is_russian(page, allowed):
    """`allowed` are the English words that are names."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    text = page.evaluate("""() => {
        const main = document.querySelector("main").cloneNode(true);
        main.querySelectorAll("pre, code").forEach((quoted) => quoted.remove());
        const labels = [...main.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel);
        main.querySelectorAll("*").forEach((each) => each.append(" "));
        return [main.textContent, ...labels].join(" ");
    }""")
    english = set(re.findall("[A-Za-z]{3,}", text)) - set(allowed.split())
    assert not english, (page.url, english)
