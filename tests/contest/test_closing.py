"""The close: what opens a closed contest, and what a kill leaves."""

import os
import signal
from datetime import UTC, datetime

from tests import forked
from tests.contests import (
    RIGHT,
    form,
    left_in_outbox,
    letter,
    log_has,
    query,
    run,
    serving,
    with_database,
    write_contest,
)
from tests.modules import cpp_source
from tests.servers import until

IN_TIME = datetime(2020, 5, 2, tzinfo=UTC)


def edit(folder, old, new):
    (path := folder / "contest.toml").write_text(path.read_text().replace(old, new))


def is_open(folder):
    outcome = run("mail", folder, stdin=letter(at=datetime(2099, 1, 1, tzinfo=UTC))).stdout
    assert "entry" in outcome or "entries were taken until" in outcome
    return outcome.endswith(": AC\n")


def test_a_close_stops_a_server_that_started_with_a_later_deadline(tmp_path, visitor):
    with_database(write_contest(tmp_path))
    with serving(tmp_path) as server:
        (vera := visitor(server)).sign_up("vera")
        edit(tmp_path, "2100-01-01", "2020-05-02")
        assert run("close", tmp_path).returncode == 0
        assert "entries were taken until 2 May 2020" in vera.upload(1, RIGHT).text()
        assert "The contest is over" in vera.get("/").text()
    assert query(tmp_path, "SELECT * FROM contest_entry") == []


def test_only_a_new_deadline_opens_a_closed_contest(tmp_path):
    with_database(write_contest(tmp_path))
    assert run("close", tmp_path).returncode == 0
    edit(tmp_path, "Europe/Moscow", "America/Lima")
    assert not is_open(tmp_path)
    edit(tmp_path, "2100-01-01", "2100-01-01 21:00Z")  # the moment that it was
    assert not is_open(tmp_path)
    edit(tmp_path, "2100-01-01 21:00Z", "2100-02-01")
    assert "opens it again" in run("password", tmp_path).stderr
    assert is_open(tmp_path)
    with serving(tmp_path):
        until(log_has(tmp_path, "solutions are out"))
    edit(tmp_path, "2100-02-01", "2100-01-01")
    assert not is_open(tmp_path)


def test_a_new_time_zone_adds_no_hours_to_a_contest_that_closed_on_time(tmp_path):
    with_database(write_contest(tmp_path, "deadline = 2020-05-02"))
    assert run("close", tmp_path).returncode == 0
    edit(tmp_path, "Europe/Moscow", "America/Lima")
    late = letter(at=datetime(2020, 5, 2, 22, tzinfo=UTC))
    assert "entries were taken until" in run("mail", tmp_path, stdin=late).stdout


def test_a_killed_close_keeps_its_letters_and_the_server_finishes_it(tmp_path):
    with_database(write_contest(tmp_path))
    for nick in ("anna", "boris", "vera"):
        run("mail", tmp_path, stdin=letter(form(nick), sender=f"{nick}@example.org", at=IN_TIME))
    results = "SELECT recipient FROM contest_outgoing WHERE key LIKE 'results%' ORDER BY id"
    with serving(tmp_path):
        edit(tmp_path, "2100-01-01", "2020-05-02")
        words = ["contest", "close", tmp_path]
        (
            close := forked.start(words, [os.devnull] * 3, "kletka.contest.results.letters.post")
        ).join(120)
        assert close.exitcode == -signal.SIGKILL
        until(log_has(tmp_path, "the contest is closed"))
    assert "new results for 2 entrants" in (tmp_path / "log").read_text()
    assert [to[0] for (to,) in query(tmp_path, results)] == ["a", "b", "v"]


def test_a_tournament_is_played_again_only_for_new_players_or_settings(tmp_path):
    with_database(write_contest(tmp_path))
    for nick in ("anna", "boris"):
        run("mail", tmp_path, stdin=letter(form(nick, problem=2), cpp_source()))
    tables = run("close", tmp_path).stdout
    mailed = len(left_in_outbox(tmp_path))
    assert (run("close", tmp_path).stdout, len(left_in_outbox(tmp_path))) == (tables, mailed)
    edit(tmp_path, '"battleship"', '"battleship"\ngames = 4')
    assert run("close", tmp_path).stdout.split()[-2] == "4"
    assert len(list((tmp_path / "tournaments").iterdir())) == 2
