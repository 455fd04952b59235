"""A running contest, with real mail servers and databases, and with faults."""

import os
import signal
import urllib.request
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.contests import WRONG, form, letter, query, serving, text_of, write_contest
from tests.modules import cpp_source
from tests.servers import MailServers, Postgres, until

# Runs kletka, and kills all of it just after the function named by KILL_AFTER returns.
DOOMED = """
import os, pkgutil, sys
from kletka.cli import main
from kletka.web.site import startup

def start(config, start=startup.start):
    start(config)
    owner, _, name = os.environ["KILL_AFTER"].rpartition(".")
    owner = pkgutil.resolve_name(owner)
    def doomed(*args, _original=getattr(owner, name), **options):
        _original(*args, **options)
        os.killpg(0, 9)
    setattr(owner, name, doomed)

startup.start = start
sys.exit(main())
"""


def log_has(folder, words):
    return lambda: words in (folder / "log").read_text()


def page(server, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(server.url + path, timeout=60) as response:
        return response.read().decode()


@pytest.mark.parametrize(("database", "security"), [("sqlite", "starttls"), ("postgres", "tls")])
def test_no_letter_is_lost_or_doubled_when_servers_go_away(
    kletka, tmp_path, monkeypatch, database, security
):
    with ExitStack() as stack:
        mail = stack.enter_context(MailServers(security))
        if postgres := database == "postgres" and stack.enter_context(Postgres()):
            monkeypatch.setenv("DATABASE_URL", postgres.url)
        server = stack.enter_context(serving(write_contest(tmp_path, rest=mail.settings())))
        assert "already being served" in kletka("contest", "serve", tmp_path, "--port=0").stderr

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
        assert kletka("contest", "close", tmp_path).returncode == 3  # a letter may be waiting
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

        assert kletka("contest", "close", tmp_path).returncode == 0
        until(lambda: len(mail.sent) == 4)
        assert "place 2, solved 1" in text_of(mail.sent[-1])
        assert len(list((tmp_path / "set-aside").iterdir())) == 1
        assert (tmp_path / "contest.sqlite").exists() == (database == "sqlite")


def test_a_kill_at_each_stage_loses_nothing_and_the_deadline_goes_by_arrival(tmp_path):
    deadline = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)
    with MailServers() as mail:
        write_contest(tmp_path, f"deadline = {deadline.isoformat()}", mail.settings())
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
            "kletka.contest.accounts.register",
            "kletka.contest.entries.accept",  # inside its transaction
            "kletka.contest.mail.intake.take_letter",  # before the mailbox's place is saved
            "kletka.contest.waiting.examine",
            "kletka.contest.replies.receipt",
            "smtplib.SMTP.sendmail",  # before it is marked as sent
            "kletka.arena.store.Store.add",  # a tester's game, or the tournament's
            "kletka.contest.cups.play",
            "kletka.contest.results.post",
        ]:
            with serving(tmp_path, program=("-c", DOOMED), KILL_AFTER=stage) as server:
                assert server.wait(120) == -signal.SIGKILL, stage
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


def test_a_mail_server_with_an_unknown_certificate_is_told_nothing(kletka, tmp_path):
    with MailServers() as mail:
        write_contest(tmp_path, rest=mail.settings().replace("ca_file", "# ca_file"))
        for command, stdin in (("mail", letter().decode()), ("close", "")):
            done = kletka("contest", command, tmp_path, stdin=stdin)
            assert (done.returncode, mail.sent) == (3, [])
            assert "certificate" in done.stderr


def test_a_job_that_dies_is_started_again_and_sigterm_ends_them_all(tmp_path):
    with serving(write_contest(tmp_path)) as server:

        def jobs():
            return set(Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split())

        assert "Sum" in page(server, "/")
        for pid in jobs():
            os.kill(int(pid), signal.SIGKILL)
        assert "Sum" in page(server, "/")
        running = jobs()
        server.terminate()
        assert server.wait(60) == 0
        until(lambda: not any(Path("/proc", pid).exists() for pid in running))
