"""The order of judging: entrants take turns, and no entry holds up another's."""

import os
import re
from pathlib import Path

from tests.contests import (
    RIGHT,
    form,
    left_in_outbox,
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
from tests.servers import MailServers, until

# Legal, and takes two seconds in each of its ten test games.
SLOW = "#include <unistd.h>\n" + cpp_source(after="static int wait = 2; sleep(wait); wait = 0;")
GREEDY = Path(__file__).parents[2] / "examples/gomoku/greedy.py"


def verdicts(folder):
    return [
        verdict for (verdict,) in query(folder, "SELECT verdict FROM contest_entry ORDER BY id")
    ]


def test_a_slow_bot_gives_way_and_its_testing_ends_when_it_is_replaced(tmp_path, visitor):
    password = with_database(write_contest(tmp_path))
    with serving(tmp_path) as server:
        (slow := visitor(server)).sign_up("slow")
        (quick := visitor(server)).sign_up("quick")
        slow.upload(2, SLOW)
        until(lambda: query(tmp_path, "SELECT 1 FROM contest_entry WHERE tries"))
        quick.upload(1, RIGHT)
        slow.upload(2, "int init(")
        until(lambda: verdicts(tmp_path)[1:] == ["AC", "CE"])
        slow.upload(2, cpp_source())
        until(lambda: all(verdicts(tmp_path)))
        assert verdicts(tmp_path) == ["SKIP", "AC", "CE", "OK"]
        assert "a later entry replaced it" in slow.get("/entries/1/").text()

        (admin := visitor(server)).sign_in("organiser", password)
        admin.post("/admin/contest/entry/4/change/", verdict="CE")
        assert verdicts(tmp_path)[0] == ""  # it is now the last that may compile
        until(lambda: query(tmp_path, "SELECT 1 FROM contest_entry WHERE id = 1 AND tries"))
        admin.post("/admin/contest/entry/1/change/", verdict="OK")
        admin.act("entry", "rejudge", 2)
        until(lambda: all(verdicts(tmp_path)))
        assert verdicts(tmp_path) == ["OK", "AC", "CE", "CE"]


def test_entrants_are_taken_in_turn_however_many_entries_each_has(tmp_path):
    with_database(write_contest(tmp_path))
    for number, nick in enumerate(["anna"] * 3 + ["boris"] * 2 + ["vera"]):
        (tmp_path / f"{number}.eml").write_bytes(letter(form(nick)))
    run("mail", tmp_path, tmp_path)
    query(tmp_path, "UPDATE contest_entry SET verdict = '', due_at = '2020-01-01'")
    with serving(tmp_path):
        until(log_has(tmp_path, "entry 3: AC"))
    assert re.findall(r"entry (\d): AC", (tmp_path / "log").read_text()) == list("146253")


def test_of_bots_that_are_mailed_together_the_last_that_compiles_is_tested(tmp_path):
    with MailServers() as mail:
        with_database(write_contest(tmp_path, rest=mail.settings().replace("smtp =", "# smtp =")))
        for source in (SLOW, cpp_source(), "int init("):
            mail.deliver(letter(form(problem=2), source))
        assert run("mail", tmp_path).stdout.split()[5::6] == ["SKIP", "OK", "CE"]
    (receipt,) = (text_of(m) for m in left_in_outbox(tmp_path) if "SKIP" in m["Subject"])
    assert "this one will not play" in receipt


def test_an_entry_that_cant_be_judged_is_shown_and_holds_up_no_other(tmp_path, visitor):
    password = with_database(write_contest(tmp_path))
    (validator := tmp_path / "sum/output_validator/check.py").parent.mkdir()
    validator.write_text("raise SystemExit(1 if input() == '0' else 42)")
    with serving(tmp_path) as server:
        (vera := visitor(server)).sign_up("vera")
        (admin := visitor(server)).sign_in("organiser", password)
        vera.upload(1, RIGHT.replace("a + b", "0L"))
        vera.upload(1, RIGHT)
        vera.sees("/entries/2/", "<strong>AC</strong>")
        assert "a fault on our side" in vera.get("/entries/1/").text()
        assert re.search(r"be judged: 1\..*Entry 1: [^<]*validator", admin.get("/admin/").text())
        assert run("close", tmp_path).returncode == 3
        admin.post("/admin/contest/entry/1/change/", verdict="WA")
        assert "be judged" not in admin.get("/admin/").text()
        assert run("close", tmp_path).returncode == 0


def test_an_entry_that_kills_its_judge_is_shown(tmp_path):
    with_database(write_contest(tmp_path))
    run("mail", tmp_path, stdin=letter())
    query(tmp_path, "UPDATE contest_entry SET verdict = '', tries = 2, due_at = '2020-01-01'")
    with serving(tmp_path, kill_after="kletka.contest.judging.tasks.judge") as server:
        server.join(120)
    with serving(tmp_path):
        until(log_has(tmp_path, "Entry 1: the process that judges it has been killed"))


def test_wall_timed_games_are_played_at_the_servers_own_priority(tmp_path, visitor):
    with_database(write_contest(tmp_path, game='game = "gomoku"\nmove_time = 5'))
    with serving(tmp_path) as server:
        (vera := visitor(server)).sign_up("vera")
        source = {"name": "a.py", "mimeType": "text/plain", "buffer": GREEDY.read_bytes()}
        vera.post("/problems/2/", compiler="python", source=source)
        vera.sees("/entries/1/", "<strong>OK</strong>")
        assert "s limit" not in vera.get("/entries/1/").text()
        assert "Seconds for a game" not in page(server, "/problems/2/")
        # A judge keeps the hosts that it has started, and the bots were forked from those.
        hosts = [host for job in children(server.pid) for host in children(job)]
        assert {niceness(host) for host in hosts} == {niceness(server.pid)}


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def niceness(pid):
    return os.getpriority(os.PRIO_PROCESS, pid)
