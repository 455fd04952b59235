"""The organiser's own pages, and who is let in. Each site's tests run in order."""

import csv
import io
import json
import re
import zipfile
from datetime import datetime
from random import Random
from urllib.parse import urlsplit

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from benchmarks.disguises import disguise
from kletka.game.loading import find_game
from tests.contests import (
    RIGHT,
    form,
    letter,
    query,
    run,
    serving,
    text_of,
    with_database,
    write_contest,
)
from tests.servers import MailServers, until
from tests.visitors import Visitor

expect.set_options(timeout=60_000)

TOP = "format = 2\ndeadline = 2100-01-01"
CLASS_LIST = """Список 7А класса;;
;;
№;Ф.И.О.;Почта
1;Иванов Пётр Ильич;petya@example.org
2;Иванов Пётр Олегович;
3;Белова Вера;vera@example.org
;Классный руководитель;
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    password = with_database(folder := tmp_path_factory.mktemp("organiser"))
    with MailServers() as mail:
        write_contest(folder, TOP, mail.settings())
        with serving(folder) as server:
            server.folder, server.password, server.mail = folder, password, mail
            yield server


@pytest.fixture
def admin(site, visitor):
    (organiser := visitor(site)).sign_in("organiser", site.password)
    return organiser


def answer(site, text, sender):
    count = len(site.mail.to(sender))
    site.mail.deliver(letter(text, sender=sender))
    return text_of(until(lambda: site.mail.to(sender)[count:])[0])


def address_of(site, nick):
    return query(site.folder, f"SELECT email FROM contest_entrant WHERE username = '{nick}'")[0][0]


def test_a_sign_up_needs_a_rare_password_and_an_address_of_ones_own(site, visitor):
    vera, thief = visitor(site), visitor(site)
    for weak in ("1", "Qwerty123", "йцукен", "яяяяяяяя"):
        assert "easy to guess" in vera.sign_up("vera", password=weak).text()
    assert "open the link" in vera.sign_up("vera").text()
    (asked,) = until(lambda: site.mail.to("vera@example.org"))
    link = re.search(r"/confirm/\S+", text_of(asked))[0]
    assert vera.get(link.replace("/confirm/", "/confirm/x")).status == 404
    assert vera.get(link).ok
    assert address_of(site, "vera") == ""
    assert "is confirmed" in vera.post(link).text()
    assert address_of(site, "vera") == "vera@example.org"

    assert "Another nick has" in thief.sign_up("thief", email="Vera@example.org").text()
    receipt = answer(site, form("weak", "1") + "e-mail: vera@example.org", "weak@example.org")
    assert "AC, Accepted" in receipt
    assert "easy to guess" in receipt
    assert address_of(site, "weak") == "weak@example.org"
    assert "easy to guess" in thief.sign_in("weak", "1")


def test_the_organiser_says_who_signs_up_and_who_sees_the_standings(site, admin, visitor):
    def allow(sign_up, **more):
        return admin.post("/organiser/access/", sign_up=sign_up, **more).text()

    stranger = visitor(site)
    assert "at least 4" in allow("invited", invitation=" - ")
    assert "/sign-up/?invitation=KOT+7A" in allow("invited", invitation="KOT 7A", hides_standings=1)
    assert "/sign-in/" in stranger.get("/standings/").url
    assert "missing or wrong" in stranger.sign_up("guest", invitation="KOT 7B").text()
    refusal = answer(site, form("posted"), "posted@example.org")
    assert "invitation code (*):" in refusal
    assert "KOT" not in refusal
    assert "AC" in answer(site, form("posted") + "Код приглашения: kot-7a", "posted@example.org")
    assert "nick is yours" in stranger.sign_up("guest", invitation="кот7а", email="").text()
    assert "/sign-in/" not in stranger.get("/standings/").url
    for page in ("", "entrants/", "access/", "similar/", "similar/1/2/", "contest.zip"):
        assert "/sign-in/" in stranger.get(f"/organiser/{page}").url

    allow("closed")
    assert visitor(site).get("/sign-up/").status == 403
    assert not any("/sign-up/" in visitor(site).get(page).text() for page in ("/", "/problems/1/"))
    assert "no new nicks" in answer(site, form("late"), "late@example.org")
    assert "/sign-in/" not in visitor(site).get("/standings/").url
    allow("open")
    assert "/sign-up/" in visitor(site).get("/").text()


def test_a_class_list_becomes_accounts_with_slips_to_print(site, new_page, visitor):
    def read_list():
        page.goto(f"{site.url}/organiser/entrants/")
        page.get_by_role("link", name="Import a class list").click()
        file = {"name": "7А.csv", "mimeType": "text/csv", "buffer": CLASS_LIST.encode("cp1251")}
        page.get_by_label("A file").set_input_files(file)
        page.get_by_role("button", name="Read the list").click()
        expect(page.locator("#left-out")).to_contain_text("Line 1: Список 7А класса")

    page, pupil = new_page(viewport={"width": 390, "height": 800}), visitor(site)
    (admin := Visitor(page.context, site.url)).sign_in("organiser", site.password)
    read_list()
    page.get_by_label("Классный руководитель").uncheck()
    with page.expect_request("**/enrol/") as sent:
        page.get_by_role("button", name="Add them").click()
    expect(page.locator(".slip dd:nth-of-type(2)")).to_have_text(["Иванов Пётр", "Иванов Пётр 2"])
    passwords = page.locator(".slip .password").all_inner_texts()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", level=1)).to_be_hidden()
    page.emulate_media(media="screen")

    kind = {"Content-Type": sent.value.headers["content-type"]}
    again = admin.requests.post(sent.value.url, data=sent.value.post_data, headers=kind).text()
    assert re.findall(r'"password">(\w+)', again) == passwords
    assert not any(p in str(query(site.folder, "SELECT * FROM contest_entrant")) for p in passwords)
    assert ">Иванов Пётр 2</a>" in pupil.sign_in("иванов петр 2", passwords[1])
    pupil.post("/account/", language="ru", password=passwords[1], new_password="my own one")
    assert (
        re.findall(r'"password">(\w+)', admin.get(urlsplit(page.url).path).text()) == passwords[:1]
    )
    listed = "SELECT username, first_name, email FROM contest_entrant WHERE is_listed ORDER BY id"
    assert query(site.folder, listed) == [
        ("vera", "Вера", "vera@example.org"),
        ("Иванов Пётр", "Пётр Ильич", "petya@example.org"),
        ("Иванов Пётр 2", "Пётр Олегович", ""),
    ]

    read_list()
    expect(page.get_by_text("keeps the password")).to_have_count(3)
    page.goto(f"{site.url}/organiser/entrants/")
    page.get_by_label("weak", exact=True).check()
    page.get_by_role("button", name="Print new passwords").click()
    assert "easy to" not in pupil.sign_in("weak", page.locator(".slip .password").inner_text())
    assert "password is wrong" in pupil.sign_in("weak", "1")


def add_bots(site, **sources):
    """As judged, since nothing here needs them compiled."""
    for nick, source in sources.items():
        query(
            site.folder,
            "INSERT INTO contest_entry (entrant_id, task, verdict, fingerprint, compiler,"
            " file_name, source, received_at, due_at, findings, detail, withheld, tries)"
            f" SELECT id, 'battleship', 'OK', hex(randomblob(8)), 'cl', 'a.cpp',"
            f" x'{source.encode('cp1251').hex()}', '2030-01-02 21:04:05', datetime(), '', '', '', 0"
            f" FROM contest_entrant WHERE username = '{nick}'",
        )


def test_copies_are_listed_and_shown_side_by_side(site, new_page):
    game = find_game("battleship")
    champion, starter = game.builtin("champion").source.decode(), game.starters()["starter.cpp"]
    add_bots(site, weak=game.builtin("surveyor").source.decode())  # as the home tester has it
    copy = f"// </pre><script>мой()</script>\n{disguise(champion, Random(1))}"
    add_bots(site, vera=champion, guest=copy, weak=starter.decode(), posted=starter.decode())
    add_bots(site, vera=starter.decode())  # a later entry hides no earlier one
    pairs = json.loads(run("similar", site.folder, "--json").stdout)["pairs"]
    assert {(p["problem"], p["a"], p["b"], p["share"] > 0.9) for p in pairs} == {
        ("battleship", "vera", "builtin:champion", True),
        ("battleship", "guest", "builtin:champion", True),
        ("battleship", "vera", "guest", True),
        ("battleship", "weak", "builtin:surveyor", True),
        ("sum", "weak", "author:sum.cpp", True),
        ("sum", "posted", "author:sum.cpp", True),
        ("sum", "weak", "posted", True),
    }
    assert [p["share"] for p in pairs] == sorted((p["share"] for p in pairs), reverse=True)

    page = new_page()
    (admin := Visitor(page.context, site.url)).sign_in("organiser", site.password)
    page.goto(f"{site.url}/organiser/similar/")
    row = page.locator("#pairs tr").filter(has_text="guest").filter(has_text="builtin:champion")
    row.get_by_role("link").click()
    page.wait_for_url("**/builtin*/")
    left, right = (page.locator(".two-sources pre").nth(side) for side in (0, 1))
    expect(left).to_contain_text("<script>мой()")
    assert right.text_content() == champion.rstrip("\n")
    left.get_by_role("link").last.click()
    expect(right.locator(":focus")).to_be_in_viewport()
    assert "almost the same: 7" in admin.get("/organiser/").text()
    assert admin.get("/organiser/similar/1/author:none.cpp/").status == 404


def test_the_export_has_every_source_real_dates_and_no_formula(site, admin, tmp_path):
    names = "last_name = '=1+1', first_name = '007', \"group\" = '7-1'"
    query(site.folder, f"UPDATE contest_entrant SET {names} WHERE username = 'guest'")
    out = tmp_path / "new/out"
    assert run("export", site.folder, out).returncode == 0
    index = list(csv.DictReader((out / "index.csv").read_text("utf-8-sig").splitlines()))
    stored = query(site.folder, "SELECT source FROM contest_entry ORDER BY id")
    assert [((out / row["file"]).read_bytes(),) for row in index] == stored
    assert [(row["received"], row["plays"]) for row in index if row["nick"] == "vera"] == [
        ("2030-01-03 00:04:05", ""),
        ("2030-01-03 00:04:05", "yes"),
    ]
    archive = zipfile.ZipFile(io.BytesIO(admin.get("/organiser/contest.zip").body()))
    assert archive.namelist() == [*(row["file"] for row in index), "index.csv", "results.xlsx"]
    for file in (out / "results.xlsx", io.BytesIO(admin.get("/organiser/results.xlsx").body())):
        results, entries = load_workbook(file).worksheets
        (guest,) = (row for row in results.rows if row[0].value == "guest")
        assert [(c.value, c.data_type) for c in (*guest[1:4], guest[7], guest[-1])] == [
            *[("=1+1", "s"), ("007", "s"), ("7-1", "s")],
            *[(0, "n"), (datetime(2030, 1, 3, 0, 4, 5), "d")],
        ]
        assert entries["L2"].hyperlink.target == index[0]["file"]
    refused = run("export", site.folder, out / "index.csv")
    assert (refused.returncode, "can't write" in refused.stderr) == (2, True)


def test_the_overview_counts_warns_and_closes(site, admin, visitor):
    (vera := visitor(site)).sign_in("vera", "kD82mq")
    counts = re.findall(r'href="[^"]*"><strong>(\d+)', admin.get("/organiser/").text())
    assert counts == ["6", "4", "8", "0"]

    def close(by, **fields):
        return by.post("/organiser/close/", page="/", **fields).text()

    settings = (file := site.folder / "contest.toml").read_text()
    file.write_text(settings.replace("2100", "2101"))
    assert "contest.toml has changed" in close(admin, sure="on")
    file.write_text(settings)
    close(admin)
    close(vera, sure="on")
    assert query(site.folder, "SELECT closed_at FROM contest_state") == [(None,)]
    assert "Entries have stopped" in close(admin, sure="on")
    assert "entries were taken until" in vera.upload(1, RIGHT).text()
