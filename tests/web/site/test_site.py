"""The contest's site in a real browser."""

import csv
import http.client
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.contests import HIDDEN, RIGHT, WRONG, form, letter, serving, text_of, write_contest
from tests.modules import cpp_source
from tests.servers import MailServers, until

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with MailServers() as mail, serving(write_contest(folder, rest=mail.settings())) as server:
        server.mail = mail
        yield server


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def sign_up(page, url, nick, surname=""):
    page.goto(f"{url}/sign-up/")
    for label, value in {
        "Nick": nick,
        "Password": "kD82mq",
        "E-mail": f"{len(nick)}@example.org",
    }.items():
        page.get_by_label(label).fill(value)
    page.get_by_label("Surname").fill(surname)
    press(page, "Take this nick")
    return page


def sign_in(page, url, nick, password):
    page.goto(f"{url}/sign-in/")
    page.get_by_label("Nick").fill(nick)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")
    return page


def upload(page, url, number, source):
    page.goto(f"{url}/problems/{number}/")
    file = {"name": "<i>.cpp", "mimeType": "text/plain", "buffer": source.encode()}
    page.get_by_label("Source file").set_input_files(file)
    press(page, "Send")


def verdict(page):
    """The page refreshes itself until there is one."""
    expect(page.locator("[role=status] strong")).to_be_visible()
    return page.get_by_role("status").inner_text()


def act(page, url, model, action, row):
    page.goto(f"{url}/admin/contest/{model}/")
    page.get_by_role("row").filter(has_text=row).get_by_role("checkbox").first.check()
    page.locator("select[name=action]").select_option(label=action)
    page.get_by_role("button", name="Go", exact=True).click()


def test_an_entrant_reads_uploads_and_sees_only_their_own(site, new_page):
    page = sign_up(new_page(), site.url, "anna")
    page.get_by_role("link", name="1. Sum").click()
    expect(page.get_by_role("article")).to_contain_text(
        "Add two numbers. <script>alert(1)</script>"
    )
    expect(page.get_by_role("article")).to_contain_text("1 2")
    upload(page, site.url, 1, "x" * 50_000)
    assert "40 KB" in page.get_by_label("Source file").evaluate("input => input.validationMessage")
    page.locator("main form").evaluate("form => form.submit()")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 40 KB")
    upload(page, site.url, 1, WRONG + "// </pre><script>annas_secret()</script>")
    assert verdict(page) == "WA Wrong answer on test 2"
    expect(page.locator("pre.source")).to_contain_text("<script>annas_secret()")
    assert not any(word in page.content() for word in HIDDEN.split())
    private = [page.url, f"{page.url}source"]
    upload(page, site.url, 1, RIGHT)
    assert verdict(page) == "AC Accepted"
    page.get_by_role("link", name="My entries").click()
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("tr[aria-current] td.solved")).to_contain_text("+1")

    rival = sign_up(new_page(), site.url, "АNNА")
    expect(rival.get_by_role("main")).to_contain_text("is taken")
    sign_up(rival, site.url, "rival")
    private += [
        f"{site.url}/problems/1/{path}"
        for path in ("solutions/1-sum.cpp", "1.in", "..%2Fkletka.yaml")
    ]
    assert [rival.request.get(url).status for url in private] == [404] * len(private)
    for path in ("/results.csv", "/admin/contest/entry/"):
        assert "/admin/login/" in rival.request.get(site.url + path).url


def test_a_form_sent_twice_is_one_entry_and_another_sites_form_is_none(site, new_page):
    page = sign_up(new_page(), site.url, "double")
    page.goto(f"{site.url}/problems/1/")
    fields = {
        name: page.locator(f"main [name={name}]").input_value()
        for name in ("csrfmiddlewaretoken", "ticket")
    }
    fields |= {
        "compiler": "cl",
        "source": {"name": "a.cpp", "mimeType": "text/plain", "buffer": b"x"},
    }
    first, second = (page.request.post(page.url, multipart=fields).url for _ in range(2))
    assert re.search(r"/entries/\d+/$", first)
    assert second == first
    assert (
        page.request.post(
            page.url, multipart=fields, headers={"Origin": "http://other.example"}
        ).status
        == 403
    )


def test_an_oversized_upload_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=60)
    connection.request("POST", "/problems/1/", headers={"Content-Length": str(10**9)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_nick_taken_by_mail_signs_in_and_a_locked_one_is_reset_by_mail(site, new_page):
    site.mail.deliver(letter(form("Олег"), sender="oleg@example.org"))
    until(lambda: site.mail.to("oleg@example.org"))
    earlier = sign_in(new_page(), site.url, "олег", "kD82mq")
    expect(earlier.get_by_role("banner")).to_contain_text("Олег")
    page = new_page()
    for guess in range(10):
        sign_in(page, site.url, "Олег", f"guess{guess}")
    expect(page.get_by_role("main")).to_contain_text("the password is wrong")
    expect(sign_in(page, site.url, "Олег", "kD82mq").get_by_role("main")).to_contain_text(
        "Too many"
    )
    page.get_by_role("link", name="Forgot").click()
    page.get_by_label("Nick or e-mail").fill("Олег")
    press(page, "Mail me a link")
    link = re.search(
        r"http://\S+", text_of(until(lambda: site.mail.to("oleg@example.org")[1:])[0])
    )[0]
    page.goto(link)
    page.get_by_label("Password").fill("new one")
    press(page, "Save")
    expect(sign_in(new_page(), site.url, "Олег", "new one").get_by_role("banner")).to_contain_text(
        "Олег"
    )
    earlier.goto(link)
    expect(earlier.get_by_role("main")).to_contain_text("used or out of date")
    expect(earlier.get_by_role("banner")).not_to_contain_text("Олег")


def test_pages_come_in_russian_and_fit_a_phone(site, new_page):
    page = new_page(locale="ru-RU", viewport={"width": 360, "height": 700})
    for path in ("/", "/standings/", "/sign-up/", "/problems/2/", "/problems/1/"):
        page.goto(site.url + path)
        assert page.locator("html").bounding_box()["width"] == page.evaluate(
            "document.documentElement.scrollWidth"
        )
    expect(page.get_by_role("article")).to_contain_text("Сложите два числа.")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1. Sum")


def test_the_organiser_rejudges_disqualifies_closes_and_exports(kletka, tmp_path, new_page):
    with serving(write_contest(tmp_path)) as server:
        url, page = server.url, new_page()
        for nick in ("cheat", "bob", "vera"):
            upload(sign_up(page, url, nick, surname="=1+1"), url, 2, cpp_source())
        upload(page, url, 1, WRONG)
        assert verdict(page).startswith("WA")

        admin = sign_in(new_page(), url, "organiser", server.password)
        (tmp_path / "sum/data/secret/1.ans").write_text("424242\n")
        act(admin, url, "entry", "Rejudge", "Wrong answer")
        expect(admin.locator(".messagelist")).to_contain_text("Changed: 1")
        page.reload()
        assert verdict(page) == "AC Accepted"
        assert kletka("contest", "close", tmp_path).returncode == 0
        page.goto(f"{url}/standings/")
        expect(page.locator("#cup-2 tbody tr")).to_have_count(3)

        act(admin, url, "entrant", "Disqualify", "cheat")
        until(lambda: "cheat" not in page.request.get(page.url).text())
        page.get_by_role("link", name="Watch the games").click()
        expect(page.get_by_role("main")).to_contain_text("bob")
        assert "author's own" in page.request.get(f"{url}/problems/1/solutions/1-sum.cpp").text()

        rows = list(csv.reader(admin.request.get(f"{url}/results.csv").text().splitlines()))
        assert [(row[0], row[1], row[4], row[6], row[-1]) for row in rows[1:]] == [
            ("vera", "'=1+1", "", "1", "1"),
            ("bob", "'=1+1", "", "0", "1"),
            ("cheat", "'=1+1", "yes", "0", ""),
        ]
        admin.goto(f"{url}/admin/")
        expect(admin.get_by_role("main")).to_contain_text("The contest ended on")
        admin.goto(f"{url}/admin/contest/entry/2/change/")
        expect(admin.get_by_label("Verdict").locator("option")).to_have_count(4)
        admin.get_by_label("Verdict").select_option("CE")
        admin.get_by_role("button", name="Save", exact=True).click()
        until(lambda: "No tournament" in page.request.get(f"{url}/standings/").text())
        for model in ("entrant", "entry", "outgoing"):
            assert admin.goto(f"{url}/admin/contest/{model}/1/change/").ok
        with admin.expect_download() as download:
            act(admin, url, "entry", "Export as CSV", "sum")
        assert ",vera,sum,cl,AC," in download.value.path().read_text()
