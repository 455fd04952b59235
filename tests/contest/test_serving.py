"""A running contest, with real mail servers and databases, and with faults."""

import os
import re
import signal
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.contests import (
    WRONG,
    form,
    letter,
    log_has,
    page,
    query,
    run,
    serving,
    text_of,
    with_database,
    write_contest,
)
from tests.modules import cpp_source
from tests.servers import PASSWORD, MailServers, Postgres, until


@pytest.mark.parametrize(("database", "security"), [("sqlite", "starttls"), ("postgres", "tls")])
def test_no_letter_is_lost_or_doubled_when_servers_go_away(
    tmp_path, monkeypatch, database, security
):
    with ExitStack() as stack:
        mail = stack.enter_context(MailServers(security))
        if postgres := database == "postgres" and stack.enter_context(Postgres()):
            monkeypatch.setenv("DATABASE_URL", postgres.url)
        else:
            with_database(tmp_path)
        server = stack.enter_context(serving(write_contest(tmp_path, rest=mail.settings())))
        assert "already being served" in run("serve", tmp_path, "--port=0").stderr

        mail.stop_smtp()
        mail.refused.add("gone@example.org")
        mail.deliver(letter(form("gone") + "surname: a\0b", sender="gone@example.org"))
        mail.deliver(first := letter(form(), WRONG))
        mail.deliver(b"\xff\xfe\0")
        mail.deliver(first)
        mail.deliver(letter(form("big"), bytes(6 << 20), sender="big@example.org"))
        until(log_has(tmp_path, "entry 2: WA"))
        until(log_has(tmp_path, "outbox: SMTP"))
        mail.stop_imap()
        until(log_has(tmp_path, "inbox: IMAP"))
        mail.deliver(letter())
        assert run("close", tmp_path).returncode == 3  # a letter may be waiting
        if postgres:
            postgres.stop()
            postgres.start()
        mail.start_imap()
        mail.start_smtp()
        until(lambda: len(mail.sent) == 3)
        subjects = sorted(answer["Subject"] for answer in mail.to("vasya@example.org"))
        assert subjects == ["Кубок <b>: entry 2, WA", subjects[1]]
        assert subjects[1].endswith("AC")
        assert "larger than 5 MB" in text_of(mail.to("big@example.org")[0])
        assert '<td class="score solved">+1 ' in page(server, "/standings/")

        assert run("close", tmp_path).returncode == 0
        until(lambda: len(mail.sent) == 4)
        assert "place 2, solved 1" in text_of(mail.sent[-1])
        assert len(list((tmp_path / "set-aside").iterdir())) == 1
        assert (tmp_path / "contest.sqlite").exists() == (database == "sqlite")
        if postgres:
            check_that_contests_are_never_mixed(tmp_path, monkeypatch)


def check_that_contests_are_never_mixed(folder, monkeypatch):
    other = write_contest(folder / "other")
    assert "holds another contest" in run("password", other).stderr
    with_database(other)
    query(other, "UPDATE contest_entrant SET is_staff = 0")
    assert "has entrants already; unset DATABASE_URL" in run("password", other).stderr
    monkeypatch.delenv("DATABASE_URL")
    assert "set DATABASE_URL as before" in run("close", folder).stderr


def test_a_kill_at_each_stage_loses_nothing_and_the_deadline_goes_by_arrival(tmp_path):
    deadline = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)
    with MailServers() as mail:
        with_database(
            write_contest(tmp_path, f"deadline = {deadline.isoformat()}", mail.settings())
        )
        in_time, forged = deadline - timedelta(seconds=1), "Thu, 01 Jan 2004 00:00:00 +0000"
        mail.deliver(letter(Date="Fri, 01 Jan 2100 00:00:00 +0000"), in_time)
        for nick in ("vasya", "petya"):
            mail.deliver(
                letter(form(nick, problem=2), cpp_source(), sender=f"{nick}@example.org"), in_time
            )
        mail.deliver(
            letter(form("late"), sender="late@example.org", at=in_time, Date=forged), deadline
        )
        for stage in [
            "kletka.contest.accounts.accounts.register",
            "kletka.contest.entries.accepting.accept",  # inside its transaction
            "kletka.contest.mail.intake.take_letter",  # before the mailbox's place is saved
            "kletka.contest.judging.tasks.judge",
            "kletka.contest.mail.replies.receipt",
            "smtplib.SMTP.sendmail",  # before it is marked as sent
            "kletka.arena.store.Store.add",  # a tester's game, or the tournament's
            "kletka.contest.results.tournaments.play",
            "kletka.contest.results.letters.post",
        ]:
            with serving(tmp_path, kill_after=stage) as server:
                server.join(120)
                assert server.exitcode == -signal.SIGKILL, stage
        with serving(tmp_path):
            until(lambda: query(tmp_path, "SELECT results_at FROM contest_state") != [(None,)])
            until(
                lambda: not query(tmp_path, "SELECT 1 FROM contest_outgoing WHERE sent_at IS NULL")
            )
    assert query(tmp_path, "SELECT verdict FROM contest_entry") == [("AC",), ("OK",), ("OK",)]
    # SMTP can't be made exactly-once; a letter cut off there is sent again as the same message.
    distinct = {answer["Message-ID"]: answer for answer in mail.sent}.values()
    assert sorted((a["To"][:4], a["Subject"].partition(": ")[2]) for a in distinct) == [
        ("late", "your letter was not accepted"),
        ("pety", "entry 3, OK"),
        ("pety", "results"),
        ("vasy", "entry 1, AC"),
        ("vasy", "entry 2, OK"),
        ("vasy", "results"),
    ]


def test_the_mail_command_names_a_wrong_setting_and_then_reads_the_mailbox(tmp_path):
    def fetch(old="", new="", *options, stdin=b""):
        write_contest(tmp_path, rest=mail.settings().replace(old, new))
        return run("mail", tmp_path, *options, stdin=stdin)

    with MailServers() as mail:
        with_database(tmp_path)
        for stdin, server in ((b"", "IMAP"), (letter(), "SMTP")):
            for old, new, words in [
                ("ca_file", "# ca_file", "its certificate isn't trusted"),
                (PASSWORD, "oops", "it refuses contest@example.org with this `password`"),
            ]:
                done = fetch(old, new, stdin=stdin)
                assert (done.returncode, mail.sent) == (3, [])
                assert re.search(f"{server} at .*: {words}", done.stderr)
        mail.deliver(letter(form("petya", problem=2, compiler="g++"), cpp_source()))
        assert fetch().stdout.startswith("vasya@example.org: refused")
        done = fetch("\n[mail]", 'compilers = ["g++"]\n[mail]', "--again")
        assert done.stdout == "vasya@example.org: entry 2 from petya: OK\n"
        assert len(mail.sent) == 3
        query(tmp_path, "UPDATE contest_entry SET verdict = '', due_at = '2020-01-01' WHERE id = 1")
        assert (fetch().stdout, query(tmp_path, "SELECT verdict FROM contest_entry")[0]) == (
            "",
            ("AC",),
        )


def test_a_server_that_missed_a_new_deadline_does_not_close(tmp_path):
    with_database(write_contest(tmp_path, "deadline = 2020-05-02"))
    with serving(tmp_path):
        write_contest(tmp_path, "deadline = 2100-01-01")
        assert ": AC" in run("mail", tmp_path, stdin=letter()).stdout
        until(log_has(tmp_path, "contest.toml has a new deadline"))
    assert query(tmp_path, "SELECT results_at FROM contest_state") == [(None,)]


def test_a_job_that_dies_is_started_again_and_sigterm_ends_them_all(tmp_path):
    with_database(write_contest(tmp_path))
    with serving(tmp_path) as server:

        def jobs():
            return set(Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split())

        assert "Sum" in page(server, "/")
        for pid in jobs():
            os.kill(int(pid), signal.SIGKILL)
        assert "Sum" in page(server, "/")
        running = jobs()
        server.terminate()
        server.join(60)
        assert server.exitcode == 0
        until(lambda: not any(Path("/proc", pid).exists() for pid in running))
