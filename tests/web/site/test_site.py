"""The contest's site. A real browser goes each way once, and plain requests do the rest."""

import csv
import http.client
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.contests import (
    HIDDEN,
    RIGHT,
    WRONG,
    form,
    letter,
    query,
    run,
    serving,
    text_of,
    with_database,
    write_contest,
)
from tests.modules import cpp_source
from tests.servers import MailServers, until
from tests.visitors import Visitor, file_of

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with_database(folder := tmp_path_factory.mktemp("site"))
    with MailServers() as mail, serving(write_contest(folder, rest=mail.settings())) as server:
        server.mail, server.folder = mail, folder
        yield server


def submit(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    page.get_by_role("main").get_by_role("button", name=button, exact=True).click()


def test_an_entrant_reads_uploads_and_sees_only_their_own(site, new_page, visitor):
    page = new_page()
    anna = Visitor(page.context, site.url)
    page.goto(f"{site.url}/sign-up/")
    submit(page, "Take this nick", nick="anna", password="kD82mq", email="anna@example.org")
    page.get_by_role("link", name="1. Sum").click()
    article, chooser = page.get_by_role("article"), page.get_by_label("Or a file")
    expect(article).to_contain_text("Add two numbers. <script>alert(1)</script>")
    expect(article).to_contain_text("1 2")
    expect(page.get_by_role("complementary")).to_contain_text("not the console")
    chooser.set_input_files(file_of("x" * 50_000))
    assert "40 KB" in chooser.evaluate("input => input.validationMessage")
    assert "the limit is 40 KB" in anna.upload(1, "x" * 50_000).text()
    chooser.set_input_files(file_of(WRONG + "// </pre><script>annas_secret()</script>"))
    submit(page, "Send")
    expect(page.get_by_role("status")).to_have_text("WA Wrong answer on test 2")  # by itself
    expect(page.locator("pre.source")).to_contain_text("<script>annas_secret()")
    assert not any(word in page.content() for word in HIDDEN.split())
    entry = urlsplit(page.url).path
    anna.upload(1, RIGHT)
    anna.sees("/standings/", '<td class="score solved">+1 ')
    assert re.findall(r'class="badge \w+">(\w+)', anna.get("/entries/").text()) == ["AC", "WA"]

    rival = visitor(site)
    assert "is taken" in rival.sign_up("АNNА").text()
    rival.sign_up("rival")
    private = [entry, f"{entry}source"]
    private += [
        f"/problems/1/{name}" for name in ("solutions/1-sum.cpp", "1.in", "..%2Fkletka.yaml")
    ]
    assert [rival.get(path).status for path in private] == [404] * len(private)
    for path in ("/results.csv", "/admin/contest/entry/"):
        assert "/admin/login/" in rival.get(path).url


def test_a_form_sent_twice_is_one_entry_and_another_sites_form_is_none(site, visitor):
    (twin := visitor(site)).sign_up("double")
    ticket = re.search(r'name="ticket" value="(\w+)', twin.get("/problems/1/").text())[1]
    first, second, third = (twin.upload(1, RIGHT, ticket=t).url for t in (ticket, ticket, "new"))
    assert re.search(r"/entries/\d+/$", first)
    assert first == second != third
    assert twin.upload(1, RIGHT, headers={"Origin": "http://other.example"}).status == 403


def test_a_sign_up_sent_twice_signs_in_to_the_one_account(site, visitor, new_page):
    fields = {"nick": "twice", "password": "kD82mq", "email": "twice@example.org"}
    token = re.search(r'token" value="(\w+)', (first := visitor(site)).get("/sign-up/").text())[1]
    first.sign_up("twice")
    # The second copy goes before the first one's cookies have come, or after.
    assert ">twice</a>" in visitor(site).sign_up("twice").text()
    again = first.requests.post(
        f"{site.url}/sign-up/", form={**fields, "csrfmiddlewaretoken": token}
    )
    assert (again.status, again.url) == (200, f"{site.url}/")
    for other in ({"password": "an0ther one"}, {"email": "b@example.org"}):
        assert "is taken" in visitor(site).post("/sign-up/", **fields | other).text()

    page, sent = new_page(), []
    page.route("**/sign-up/", lambda route: _hold_forms(route, sent))
    page.goto(f"{site.url}/sign-up/")
    for _ in range(2):
        submit(page, "Take this nick", **fields)
    page.goto(site.url)
    assert len(sent) == 1


def _hold_forms(route, sent):
    """An answer with no content leaves the page as it is, as one that is still on its way does."""
    if route.request.method == "POST":
        sent.append(route.fulfill(status=204))
    else:
        route.continue_()


def test_old_attempts_and_sessions_are_deleted(site, visitor):
    query(
        site.folder, "INSERT INTO contest_attempt (key, at) VALUES ('old', '2020-01-01 00:00:00')"
    )
    query(site.folder, "INSERT INTO django_session VALUES ('old', '', '2020-01-01 00:00:00')")
    visitor(site).sign_up("tidy")
    assert query(site.folder, "SELECT DISTINCT key = 'old' FROM contest_attempt") == [(0,)]
    assert query(site.folder, "SELECT DISTINCT session_key = 'old' FROM django_session") == [(0,)]


def test_a_problems_page_follows_its_package(tmp_path, visitor):
    password, package = with_database(write_contest(tmp_path)), tmp_path / "sum"
    settings = (package / "problem.yaml").read_text()
    with serving(tmp_path) as server:
        (admin := visitor(server)).sign_in("organiser", password)
        assert "1 2" in admin.get("/problems/1/").text()
        (package / "data/sample/1.in").unlink()
        assert "is being changed" in admin.get("/problems/1/").text()
        assert admin.get("/problems/1/problem.en.md").status == 404
        assert "1. Sum" in admin.get("/").text()
        admin.sees("/admin/", "an answer with no 1.in")

        (package / "data/sample/1.ans").unlink()
        (package / "problem.yaml").write_text(settings.replace("time_limit: 2", "time_limit: 7"))
        shown = admin.get("/problems/1/").text()
        assert ("<dd>7</dd>" in shown, "<em>two</em>" in shown, "1 2" in shown) == (
            True,
            True,
            False,
        )
        until(lambda: "Failing" not in admin.get("/admin/").text())
        measured = settings.replace("time_limit: 2", "time_resolution: 33")
        (package / "problem.yaml").write_text(measured)
        admin.sees("/problems/1/", "<dd>33</dd>")


def test_forms_work_at_a_url_as_people_write_it(tmp_path, visitor):
    with_database(write_contest(tmp_path, 'deadline = 2100-01-01\nurl = "http://Школа.рф:80"'))
    with serving(tmp_path) as server:
        answers = [
            visitor(server).post("/reset/", headers={"Origin": origin}, account="a").status
            for origin in ("http://xn--80atdl2c.xn--p1ai", "http://xn--80atdl2c.xn--p1ai:81")
        ]
    assert answers == [200, 403]


def test_the_organisers_new_password_follows_everyones_rules(site, visitor):
    def change(new):
        fields = {"old_password": old, "new_password1": new, "new_password2": new}
        return admin.post("/admin/password_change/", **fields).text()

    old = run("password", site.folder).stdout.strip()
    (admin := visitor(site)).sign_in("organiser", old)
    assert "must differ" in change("Organiser")
    assert "only spaces" in change("  ")
    assert "was changed" in change("new one ")
    for typed in ("new one ", "new one"):
        assert ">organiser</a>" in visitor(site).sign_in("organiser", typed)


def test_an_oversized_upload_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=60)
    connection.request("POST", "/problems/1/", headers={"Content-Length": str(10**9)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_nick_taken_by_mail_signs_in_and_a_locked_one_is_reset_by_mail(site, visitor):
    site.mail.deliver(letter(form("Олег"), sender="oleg@example.org"))
    until(lambda: site.mail.to("oleg@example.org"))
    earlier, oleg = visitor(site), visitor(site)
    assert ">Олег</a>" in earlier.sign_in("олег", "kD82mq")
    assert all("the password is wrong" in oleg.sign_in("Олег", f"guess{n}") for n in range(10))
    assert "Too many" in oleg.sign_in("Олег", "kD82mq")
    oleg.post("/reset/", account="Олег")
    link = re.search(r"/reset/\S+", text_of(until(lambda: site.mail.to("oleg@example.org")[1:])[0]))
    form_page = urlsplit(oleg.get(link[0]).url).path
    assert "must differ" in oleg.post(form_page, password="олег").text()
    oleg.post(form_page, password="new one")
    assert ">Олег</a>" in visitor(site).sign_in("Олег", "new one")
    stale = earlier.get(link[0]).text()
    assert "used or out of date" in stale
    assert "Олег" not in stale


def test_an_entrant_who_knows_the_password_changes_their_details(site, visitor):
    def save(password, **more):
        details = {"email": "new@example.org", "language": "ru", "password": password}
        return vera.post("/account/", **details, **more).text()

    (vera := visitor(site)).sign_up("vera", last_name="Typo")
    stored = "SELECT email, last_name, language FROM contest_entrant WHERE username = 'vera'"
    assert "The password is wrong" in save("guess")
    assert "must differ" in save("kD82mq", new_password="Vera")
    assert query(site.folder, stored) == [("vera@example.org", "Typo", "en")]
    assert ">vera</a>" in save("kD82mq", new_password="new one")
    assert query(site.folder, stored) == [("new@example.org", "", "ru")]
    assert ">vera</a>" in visitor(site).sign_in("vera", "new one")


def test_pages_come_in_russian_and_fit_a_phone(site, new_page):
    page = new_page(locale="ru-RU", viewport={"width": 360, "height": 700})
    for path in ("/", "/standings/", "/sign-up/", "/problems/2/", "/problems/1/"):
        page.goto(site.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.get_by_role("article")).to_contain_text("Сложите два числа.")
    page.get_by_role("button", name="Меню").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1. Sum")


def test_before_the_start_only_the_organiser_reads_and_tries(site, tmp_path, visitor):
    password = with_database(write_contest(tmp_path, "start = 2099-01-01\ndeadline = 2100-01-01"))
    statement = (tmp_path / "sum/statement/problem.en.md").replace(
        tmp_path / "sum/statement/problem.en.tex"
    )
    statement.write_bytes(r"Дано \constant{n} чисел".encode("cp1251"))
    with (tmp_path / "sum/problem.yaml").open("a") as settings:
        settings.write("constants: {n: 5}")
    (both := visitor(site)).sign_up("both")
    with serving(tmp_path) as server:
        both.url = server.url
        assert both.get("/problems/1/").status == 404
        both.sign_in("organiser", password)
        assert "<p>Дано 5 чисел</p>" in both.get("/problems/1/").text()
        both.sees(urlsplit(both.upload(1, RIGHT).url).path, "<strong>AC</strong>")
        write_contest(tmp_path)
        assert "contest.toml has changed" in both.get("/admin/").text()
    both.url = site.url
    assert ">both</a>" in both.get("/").text()  # two contests on one host keep their sessions apart


def test_the_organiser_rejudges_disqualifies_closes_and_exports(tmp_path, new_page, visitor):
    password = with_database(write_contest(tmp_path))
    with serving(tmp_path) as server:
        vera, page = visitor(server), new_page()
        for nick in ("cheat", "bob", "vera"):
            vera.sign_up(nick, last_name="=1+1")
            vera.upload(2, cpp_source())
        vera.upload(1, WRONG)
        vera.sees("/entries/4/", "<strong>WA</strong>")

        (admin := Visitor(page.context, server.url)).sign_in("organiser", password)
        (tmp_path / "sum/data/secret/1.ans").write_text("424242\n")
        page.goto(f"{server.url}/admin/contest/entry/")
        page.get_by_role("row").filter(has_text="Wrong answer").get_by_role("checkbox").check()
        page.locator("select[name=action]").select_option(label="Rejudge")
        page.get_by_role("button", name="Go", exact=True).click()
        expect(page.locator(".messagelist")).to_contain_text("Changed: 1")
        vera.sees("/entries/4/", "<strong>AC</strong>")
        assert run("close", tmp_path).returncode == 0
        assert vera.get("/standings/").text().partition("cup-2")[2].count('scope="row"') == 3

        admin.act("entrant", "disqualify", 2)
        until(lambda: "cheat" not in vera.get("/standings/").text())
        page.goto(f"{server.url}/standings/2/")
        expect(page.get_by_role("main")).to_contain_text("bob")
        page.get_by_role("button", name="Русский").click()
        page.get_by_role("link", name="← К конкурсу").click()
        page.get_by_role("link", name="Смотреть партии").click()
        expect(page.locator("html")).to_have_attribute("lang", "ru")
        page.get_by_role("button", name="English").click()
        assert "author's own" in vera.get("/problems/1/solutions/1-sum.cpp").text()

        rows = list(csv.reader(admin.get("/results.csv").text().splitlines()))
        assert [(row[0], row[1], row[4], row[6], row[-1]) for row in rows[1:]] == [
            ("vera", "'=1+1", "", "1", "1"),
            ("bob", "'=1+1", "", "0", "1"),
            ("cheat", "'=1+1", "yes", "0", ""),
        ]
        assert "The contest ended on" in admin.get("/admin/").text()
        bobs = "/admin/contest/entry/2/change/"
        assert re.findall(r'<option value="(\w*)"', admin.get(bobs).text()) == [
            "",
            "CE",
            "OK",
            "FAIL",
        ]
        admin.post(bobs, verdict="CE")
        vera.sees("/standings/", "No tournament")
        assert "set by hand, and stay: 1" in admin.act("entry", "rejudge", 2).text()
        assert query(tmp_path, "SELECT verdict FROM contest_entry WHERE id = 2") == [("CE",)]
        admin.post(bobs, verdict="")
        admin.sees("/entries/2/", "<strong>OK</strong>")
        assert "Changed: 1" in admin.act("entry", "rejudge", 2).text()
        for model in ("entrant", "outgoing"):
            assert admin.get(f"/admin/contest/{model}/1/change/").ok
        assert ",vera,sum,cl,AC," in admin.act("entry", "export", 4).text()
