"""A contest that a released commit ran and closed before its deadline.

anna and cheat entered on the site, and Маша and vasya by the mail in `letters`. The organiser gave
entry 7 its verdict by hand, and disqualified cheat. `results.*` are what that commit gave.
"""

import csv
import re
import shutil
from datetime import UTC, datetime
from email import message_from_bytes, policy
from pathlib import Path

import pytest

from tests.contests import (
    RIGHT,
    WRONG,
    form,
    left_in_outbox,
    letter,
    page,
    query,
    run,
    serving,
    text_of,
)

RELEASE = Path(__file__).with_name("c77004e")
PASSWORDS = {
    "organiser": "chalk-and-board",
    "anna": "kD82mq",
    "cheat": "kD82mq",
    "Маша": "секрет77",
    "vasya": "gr8-fleet",
}
ENTRIES = [
    ("anna", "WA", WRONG.encode()),
    ("anna", "AC", RIGHT.encode()),
    ("anna", "FAIL", (RELEASE / "bots/illegal.py").read_bytes()),
    ("anna", "OK", (RELEASE / "bots/snake.py").read_bytes()),
    ("anna", "OK", (RELEASE / "bots/greedy.py").read_bytes()),
    ("cheat", "AC", RIGHT.encode()),
    ("Маша", "AC", f"// сумма\r\n{WRONG}".encode("cp1251")),
    ("Маша", "OK", (RELEASE / "bots/starter.cpp").read_bytes()),
    ("Маша", "FAIL", (RELEASE / "bots/stubborn.py").read_bytes()),
    ("vasya", "CE", b"int main("),
]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE / "contest", tmp_path / "contest")


def tournaments(folder):
    return sorted(path.name for path in (folder / "tournaments").iterdir())


def test_everyone_signs_in_and_finds_their_entries_and_the_results(folder, visitor):
    with serving(folder) as server:
        for nick, password in PASSWORDS.items():
            guest = visitor(server)
            assert f">{nick}</a>" in guest.sign_in(nick, password)
            for number, (author, verdict, source) in enumerate(ENTRIES, 1):
                page = guest.get(f"/entries/{number}/")
                assert page.ok == (nick in (author, "organiser"))
                if page.ok:
                    assert f"<strong>{verdict}</strong>" in page.text()
                    assert guest.get(f"/entries/{number}/source").body() == source
        assert "expected primary-expression" in guest.get("/entries/10/").text()
        assert "void makemove" in guest.get("/problems/2/sample.cpp").text()
        assert guest.get("/problems/2/champion.cpp").status == 404
        assert "The contest is over" in guest.get("/").text()
        assert "entries were taken until" in guest.upload(1, RIGHT).text()
        assert "own" in guest.get("/problems/1/solutions/1-sum.cpp").text()
        assert guest.get("/standings/").text().count(">Маша</th>") == 3
        for number, game in ((2, "battleship"), (3, "gomoku")):
            (report,) = folder.glob(f"tournaments/{game}-*/report.html")
            served = guest.get(f"/standings/{number}/").body()
            assert re.sub(rb'<a id="site".*?</a>', b"", served) == report.read_bytes()
            assert guest.get(f"/problems/{number}/").ok

        guest.sign_in("organiser", PASSWORDS["organiser"])
        released = (folder / "results.csv").read_text()
        exported = guest.get("/results.csv").text()
        assert list(csv.reader(exported.splitlines())) == list(csv.reader(released.splitlines()))
        listed = guest.get("/admin/contest/entry/?task=gomoku").text()
        assert listed.count('"field-problem">gomoku') == listed.count('"field-problem"') == 2
        for page, words in {
            "entrant/4": "Иванова",
            "entry/7": "455579",
            "letter/5": "one number from 1 to 3",
            "outgoing/1": "Неверный ответ",
        }.items():
            assert words in guest.get(f"/admin/contest/{page}/change/").text()


def test_nothing_is_taken_played_or_mailed_again(folder, kletka):
    taken = run("mail", folder, folder / "letters").stdout.splitlines()
    assert ["taken before" in line for line in taken] == [True] * 5
    assert run("close", folder).stdout == (folder / "results.txt").read_text()
    assert tournaments(folder) == tournaments(RELEASE / "contest")
    for name in tournaments(folder):
        assert len(kletka("games", folder / "tournaments" / name).stdout.splitlines()) == 2
    assert left_in_outbox(folder) == []
    sent = query(folder, "SELECT message FROM contest_outgoing WHERE sent_at IS NOT NULL")
    assert len(sent) == 9
    assert "place 2, solved 1" in text_of(message_from_bytes(sent[5][0], policy=policy.default))


def test_the_verdict_set_by_hand_is_known_for_one(folder):
    run("password", folder)
    assert query(folder, "SELECT id FROM contest_entry WHERE is_set_by_hand") == [(7,)]


@pytest.mark.parametrize("zone", ["Europe/Moscow", "Asia/Omsk", "America/Lima"])
def test_it_stays_closed_and_follows_a_disqualification(folder, zone):
    (config := folder / "contest.toml").write_text(
        config.read_text().replace("Europe/Moscow", zone)
    )
    late = letter(at=datetime(2099, 1, 1, tzinfo=UTC))
    assert "entries were taken until" in run("mail", folder, stdin=late).stdout
    query(folder, "UPDATE contest_entrant SET disqualified = 1 WHERE username = 'anna'")
    assert "anna" not in run("close", folder).stdout
    assert len(left_in_outbox(folder)) == 1 + 4


def test_one_that_closed_on_time_keeps_its_results(folder):
    query(folder, "UPDATE contest_state SET closed_at = NULL, closed_deadline = NULL")
    (config := folder / "contest.toml").write_text(config.read_text().replace("2100", "2020"))
    with serving(folder) as server:
        assert "The contest is over" in page(server, "/")
    assert "the contest is closed" not in (folder / "log").read_text()  # a second time


def test_a_letter_that_it_set_aside_unread_is_asked_for_again(folder):
    note = "the server won''t give letter UID 17, which is still in the mailbox"
    query(folder, f"UPDATE contest_letter SET fate = 'set aside', note = '{note}' WHERE id = 5")
    run("password", folder)
    assert query(folder, "SELECT json_extract(unread, '$[0][0]') FROM contest_state") == [(17,)]


def test_a_later_deadline_opens_it_again(folder):
    (config := folder / "contest.toml").write_text(config.read_text().replace("01-01", "01-02"))
    late = letter(form(password=PASSWORDS["vasya"]), at=datetime(2099, 1, 1, tzinfo=UTC))
    assert "entry 11 from vasya: AC" in run("mail", folder, stdin=late).stdout
