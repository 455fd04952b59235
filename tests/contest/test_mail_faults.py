"""Mail servers that fail for a while, or for one letter."""

from datetime import UTC, datetime

import pytest

from tests.contests import form, letter, query, run, serving, with_database, write_contest
from tests.servers import ImapProxy, MailServers, until

IN_TIME = datetime(2020, 5, 2, tzinfo=UTC)
NICKS = ("anna", "boris", "vera", "gleb")


def entered(folder):
    rows = query(
        folder, "SELECT username FROM contest_entry JOIN contest_entrant e ON e.id = entrant_id"
    )
    return {nick for (nick,) in rows}


@pytest.mark.parametrize("failure", ["no-after", "disconnect-immediately"])
def test_a_letter_that_the_server_wont_give_holds_the_close_and_no_other_letter(
    tmp_path, visitor, failure
):
    password = with_database(tmp_path)
    with MailServers(fetch_failure=failure) as mail:
        write_contest(tmp_path, "deadline = 2020-05-02", mail.settings())
        for nick, mode in zip(NICKS, (0, 0, 0o600), strict=False):
            mail.deliver(letter(form(nick)), IN_TIME, mode)
        mail.deliver(b"", IN_TIME)
        assert run("mail", tmp_path).returncode == run("close", tmp_path).returncode == 3
        with serving(tmp_path) as server:
            (admin := visitor(server)).sign_in("organiser", password)
            admin.sees("/admin/", "won&#x27;t give: 2, such as UID")
            until(lambda: entered(tmp_path) == {"vera"})
            annas, boriss = mail.unreadable()
            boriss.chmod(0o600)
            until(lambda: entered(tmp_path) == {"vera", "boris"})
            assert query(tmp_path, "SELECT closed_at FROM contest_state") == [(None,)]
            annas.unlink()
            admin.sees("/", "The contest is over")
            until(lambda: "Failing" not in admin.get("/admin/").text())
            assert admin.get("/standings/").text().count('class="score solved"') == 2
    assert not (tmp_path / "set-aside").exists()


@pytest.mark.parametrize("command", [rb"LOGIN", rb"SEARCH", rb"BODY"])
def test_a_server_that_is_unavailable_for_a_while_loses_no_letter(tmp_path, visitor, command):
    password = with_database(tmp_path)
    with MailServers() as mail, ImapProxy(mail) as proxy:
        write_contest(tmp_path, "deadline = 2020-05-02", proxy.settings())
        for nick in NICKS[:2]:
            mail.deliver(letter(form(nick), "(", name="a.cpp"), IN_TIME)
        proxy.refused = command
        done = run("close", tmp_path)
        assert (done.returncode, "password" in done.stderr) == (3, False)
        with serving(tmp_path) as server:
            (admin := visitor(server)).sign_in("organiser", password)
            admin.sees("/admin/", "[UNAVAILABLE] Temporary System Problem")
            until(lambda: proxy.refusals > 10)
            assert query(tmp_path, "SELECT closed_at FROM contest_state") == [(None,)]
            proxy.refused = None
            admin.sees("/", "The contest is over")
    assert entered(tmp_path) == {*NICKS[:2]}
    assert not (tmp_path / "set-aside").exists()


@pytest.fixture
def mail(tmp_path):
    """A contest with an answer due to each of `NICKS`, when `mail.send()` is called."""

    def send():
        query(tmp_path, "UPDATE contest_outgoing SET due_at = '2020-01-01' WHERE due_at NOT NULL")
        return run("mail", tmp_path, tmp_path)

    for number, nick in enumerate(NICKS):
        (tmp_path / f"{number}.eml").write_bytes(letter("Hi", None, sender=f"{nick}@example.org"))
    with MailServers() as servers:
        servers.password = with_database(write_contest(tmp_path, rest=servers.settings()))
        servers.send = send
        yield servers


def test_a_server_that_hangs_up_after_each_letter_is_called_again(mail):
    used = []
    mail.answer = lambda session: "421 4.7.0 enough" if session in used else used.append(session)
    assert mail.send().returncode == 0
    assert [answer["To"] for answer in mail.sent] == [f"{nick}@example.org" for nick in NICKS]


def test_a_server_that_always_hangs_up_is_quoted_and_no_letter_is_lost(mail):
    mail.answer = lambda session: "421 4.3.2 shutting down"
    done = mail.send()
    assert done.returncode == 3
    assert "421 4.3.2 shutting down. The letters are kept" in done.stderr
    mail.answer = lambda session: None
    assert (mail.send().returncode, len(mail.sent)) == (0, len(NICKS))


def test_only_a_lasting_refusal_of_the_login_is_put_down_to_the_password(mail):
    mail.login_answer = "454 4.7.0 Too many logins"
    assert "Too many logins. The letters are kept" in mail.send().stderr
    mail.login_answer = "535 5.7.139 basic authentication is disabled"
    assert "Outlook takes none" in mail.send().stderr


def test_a_days_quota_is_waited_out_without_offering_every_letter(mail, tmp_path):
    offers = []
    mail.answer = lambda session: offers.append(1) or "550 5.4.5 Daily sending limit exceeded"
    assert (mail.send().returncode, len(offers)) == (3, 1)
    query(tmp_path, "UPDATE contest_outgoing SET tries = 11 + 48")  # two days
    assert "5.4.5" in mail.send().stderr
    mail.answer = lambda session: None
    assert (mail.send().returncode, len(mail.sent)) == (0, len(NICKS))


def test_a_letter_that_is_given_up_stays_on_the_organisers_page(mail, tmp_path, visitor):
    mail.refused.add("anna@example.org")
    assert "put off 1 letters" in mail.send().stderr
    query(tmp_path, "UPDATE contest_outgoing SET tries = 11 + 5 * 24 WHERE sent_at IS NULL")
    assert "refused 1 letters for days" in mail.send().stderr
    with serving(tmp_path) as server:
        (admin := visitor(server)).sign_in("organiser", mail.password)
        shown = admin.get("/admin/").text()
        assert "Letters given up: 1" in shown
        assert "550 5.1.1 no such user" in shown
        mail.refused.clear()
        admin.act("outgoing", "send_again", 1)
        until(lambda: mail.to("anna@example.org"))
        assert "given up" not in admin.get("/admin/").text()
