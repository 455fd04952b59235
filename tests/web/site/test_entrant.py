"""An entrant's ways through a site as it is deployed: on PostgreSQL, behind nginx with TLS."""

import re
from contextlib import ExitStack

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import JavascriptException, StaleElementException
from marionette_driver.keys import Keys
from playwright.sync_api import expect

from tests.contests import RIGHT, letter, run, serving, text_of, write_contest
from tests.servers import MailServers, Postgres, TlsProxy, until
from tests.visitors import Visitor

expect.set_options(timeout=60_000)

SUM = """# Сумма </textarea>
a, b = open("input.txt").read().split()
print(int(a) + int(b), file=open("output.txt", "w"))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deployed")
    with ExitStack() as stack:
        mail, database, proxy, patch = map(
            stack.enter_context,
            (MailServers(), Postgres(), TlsProxy(), pytest.MonkeyPatch.context()),
        )
        patch.setenv("DATABASE_URL", database.url)
        top = f'format = 2\nladder = true\ndeadline = 2100-01-01\nurl = "{proxy.url}"'
        rest = 'compilers = ["g++", "python"]\nhouse = ["random"]\n' + mail.settings()
        write_contest(folder, top, rest)
        proxy.start(stack.enter_context(serving(folder)).url)
        proxy.mail, proxy.password = mail, run("password", folder).stdout.split()[-1]
        yield proxy


@pytest.fixture
def open_site(site, new_page):
    """A page at `path`, signed in as `nick`, who is new unless there is a password."""

    def opened(nick, path, password=None, **options):
        page = new_page(ignore_https_errors=True, **options)
        page.set_default_timeout(60_000)
        page.goto(site.url + ("/sign-in/" if password else "/sign-up/"))
        fields = {"username": nick} if password else {"nick": nick, "email": f"{nick}@example.org"}
        for name, value in (fields | {"password": password or "kD82mq"}).items():
            page.locator(f"main [name={name}]").fill(value)
        page.locator("main [type=submit]").click()
        page.wait_for_url(f"{site.url}/")
        page.goto(site.url + path)
        return page

    return opened


def confirm_address(site, page, nick):
    (asked,) = until(lambda: site.mail.to(f"{nick}@example.org"))
    Visitor(page.context, site.url).post(re.search(r"/confirm/\S+", text_of(asked))[0])


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).first.click()


def write(page, text):
    page.locator(".ace_editor").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def expect_code(page, words):
    expect(page.locator(".ace_text-layer")).to_contain_text(words)


def test_an_entrant_signs_up_writes_tries_sends_and_sees_the_place(site, open_site):
    page = open_site("vasya", "/")
    page.get_by_role("link", name="Start problem 1").click()
    expect_code(page, 'freopen("input.txt"')
    page.get_by_label("Compiler").select_option("python")
    expect_code(page, 'sys.stdin = open("input.txt")')
    write(page, SUM)
    page.reload()
    expect_code(page, "# Сумма </textarea>")
    page.get_by_role("button", name="Send", exact=True).dblclick()
    expect(page.get_by_role("status")).to_have_text("AC Accepted")
    assert page.locator("pre.source").text_content() == SUM
    page.go_back()
    expect_code(page, "# Сумма")

    page.goto(f"{site.url}/problems/2/")
    expect_code(page, "import random")  # the language has carried over
    page.locator(".ace_editor").click()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#try")).to_contain_text("Against ")
    expect(page.frame_locator("iframe.replay").locator(".water").first).to_be_visible()
    press(page, "Send")
    expect(page.get_by_role("status")).to_contain_text("OK Passed the tester")
    page.get_by_role("link", name=re.compile(r"place \d of")).click()
    expect(page.locator("tr[aria-current]").first).to_contain_text("vasya")
    page.get_by_role("link", name="My entries").click()
    expect(page.locator("tbody tr")).to_have_count(2)


def test_the_same_in_firefox(site, firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    # A page that waits for a verdict reloads itself, and its parts are replaced.
    wait = Wait(firefox, 90, ignored_exceptions=(JavascriptException, StaleElementException))

    def wait_for(selector, words):
        script = "return document.querySelector(arguments[0])?.textContent"
        wait.until(lambda _: words in (firefox.execute_script(script, [selector]) or ""))

    firefox.navigate(f"{site.url}/sign-up/")
    for name, value in {"nick": "fox", "password": "kD82mq", "email": "fox@example.org"}.items():
        find(f"main [name={name}]").send_keys(value)
    find("main [type=submit]").click()
    find(".problems a[href='/problems/2/']").click()
    wait_for(".ace_text-layer", "#include")
    find("option[value=python]").click()
    wait_for(".ace_text-layer", "import random")
    find(".ace_editor").click()
    find(".ace_text-input").send_keys(Keys.CONTROL, Keys.HOME)  # Ctrl stays down for a whole call
    find(".ace_text-input").send_keys("# лиса", Keys.ENTER)
    wait_for(".ace_text-layer", "# лиса")
    firefox.refresh()
    wait_for(".ace_text-layer", "# лиса")
    find("[data-try]").click()
    wait_for("#try", "Against ")
    firefox.switch_to_frame(find("iframe.replay"))
    wait.until(lambda _: find(".water").rect["width"] > 0)
    firefox.switch_to_frame()
    find("#entry-form [type=submit]").click()
    wait_for("[role=status]", "OK Passed the tester")
    wait_for("pre.source", "# лиса\n")
    wait.until(lambda _: find(".playing .badge.success").click() or True)
    wait_for("tr[aria-current]", "fox")


def test_a_draft_follows_its_author_alone_and_outlasts_a_lost_connection(site, open_site):
    page = open_site("dasha", "/problems/1/")
    write(page, "first = 1")
    page.get_by_label("Compiler").select_option("python")  # which keeps one's own text
    page.locator(".ace_editor").click()
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    at_home = open_site("dasha", "/problems/1/", "kD82mq")
    expect_code(at_home, "first = 1")
    expect(at_home.get_by_label("Compiler")).to_have_value("python")

    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    write(page, "second = 2")
    page.keyboard.press("Control+s")
    expect(page.get_by_text("saved only in this tab")).to_be_visible()
    page.reload()
    expect_code(page, "second = 2")
    expect(page.get_by_text("Draft saved")).to_be_visible()

    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Starter")
    expect_code(page, "import sys")
    page.keyboard.press("Control+z")
    expect_code(page, "second = 2")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("banner")).to_contain_text("Sign in")
    assert page.evaluate("sessionStorage.length") == 0
    (next_pupil := Visitor(page.context, site.url)).sign_up("next")
    assert not re.search("first = 1|second = 2", next_pupil.get("/problems/1/").text())


def test_a_file_goes_by_its_suffix_and_a_refused_text_comes_back(site, open_site):
    page = open_site("pavel", "/problems/1/", color_scheme="dark")
    expect(page.locator(".ace_storage").first).to_have_css("color", "rgb(147, 182, 255)")  # --ink
    file = {"name": "Sum.PY", "mimeType": "text/plain", "buffer": SUM.encode()}
    page.get_by_label("Or a file").set_input_files(file)
    expect(page.get_by_label("Compiler")).to_have_value("python")
    press(page, "Back to the editor")
    expect(page.get_by_label("Compiler")).to_have_value("g++")

    pavel = Visitor(page.context, site.url)
    assert "· python ·" in pavel.post("/problems/1/", compiler="g++", text="x", source=file).text()
    assert "# Сумма &lt;/textarea&gt;" in pavel.get("/problems/1/").text()
    assert "Write a program" in pavel.post("/problems/1/", compiler="g++", text=" \r\n").text()
    refused = pavel.post("/problems/1/", compiler="g++", text="y" * 40961).text()
    assert ("has 40961 bytes" in refused, "y" * 40961 in refused) == (True, True)
    full = RIGHT.ljust(40960, "\n").replace("\n", "\r\n")
    assert "solution.cpp" in pavel.post("/problems/1/", compiler="cl", text=full).text()


def test_questions_are_answered_to_one_or_to_all(site, open_site):
    page = open_site("olga", "/problems/1/")
    page.get_by_role("link", name="Ask a question").click()
    page.get_by_label("Your question").fill("Is <b>zero</b> allowed? I am Olga.")
    page.get_by_role("button", name="Ask", exact=True).dblclick()
    expect(page.get_by_role("article")).to_contain_text(["1. Sum"])
    site.mail.deliver(letter("Когда конец?", None, sender="guest@example.org"))
    until(lambda: site.mail.to("guest@example.org"))

    teacher = open_site("organiser", "/questions/", site.password)
    expect(teacher.locator("header .count")).to_have_text("2")
    mailed = teacher.get_by_role("article").filter(has_text="Когда конец?")
    mailed.get_by_label("Your answer").fill("В пятницу.")
    mailed.get_by_role("button", name="Send the answer").click()
    answer = until(lambda: site.mail.to("guest@example.org")[1:])[0]
    assert (answer["Subject"], "В пятницу." in text_of(answer)) == ("Кубок <b>: ответ", True)
    assert answer["In-Reply-To"]

    other = open_site("igor", "/questions/")
    confirm_address(site, page, "olga")
    confirm_address(site, other, "igor")
    expect(other.get_by_role("main")).not_to_contain_text(re.compile("zero|пятниц"))
    asked = teacher.get_by_role("article").filter(has_text="I am Olga")
    asked.get_by_label("Your answer").fill("Yes, it is.")
    asked.get_by_text("Answer all…").click()
    asked.get_by_label("The question as all").fill("Is <b>zero</b> allowed?")
    asked.get_by_role("button", name="Answer all").click()
    for reader in (page, other):
        reader.goto(f"{site.url}/problems/1/")
        expect(reader.locator(".announcement")).to_contain_text("Is <b>zero</b> allowed? Yes, it")
        expect(reader.locator("header .count")).to_have_text("1")
    other.get_by_role("link", name="Questions").click()
    expect(other.get_by_role("heading", level=1)).to_have_text("Questions and announcements")
    expect(other.locator("header .count")).to_have_count(0)
    assert "Olga" not in other.content()

    organiser, igor = Visitor(teacher.context, site.url), Visitor(other.context, site.url)
    for ticket, text in [("a", "One more day."), ("a", "One more day."), ("b", "The end.")]:
        organiser.post("/questions/", text=text, ticket=ticket, by_mail="on")
    until(lambda: "The end." in "".join(map(text_of, site.mail.to("igor@example.org"))))
    texts = "".join(map(text_of, site.mail.to("igor@example.org")))
    assert [texts.count(words) for words in ("Yes, it is.", "One more day.", "Olga")] == [1, 1, 0]
    assert "".join(map(text_of, site.mail.to("olga@example.org"))).count("Yes, it is.") == 1
    for path in ("/questions/1/answer/", "/announcements/1/withdraw/"):
        assert "/sign-in/" in igor.get(path).url
    teacher.reload()
    press(teacher, "Withdraw")
    until(lambda: "The end." not in igor.get("/").text())
