"""The ladder, which entry plays on it, and what others may see of a bot."""

import base64
import json
import re
import shutil
import zlib

import pytest

from tests import forked
from tests.contests import (
    form,
    left_in_outbox,
    letter,
    query,
    run,
    serving,
    text_of,
    with_database,
    write_contest,
)
from tests.modules import FLEET, cpp_source, python_source

NEW = "format = 2\ndeadline = 2100-01-01"
PLAIN = cpp_source()
# Gets through its first shots, so it has replays.
CRASHING = python_source(init="print('my secret')", move="assert n < 9, 'my other secret'")
PAIRS = "SELECT one_id, other_id, games, one_wins FROM contest_ladderpair ORDER BY 1, 2"


def send(folder, nick, source):
    name, compiler = ("a.py", "python") if "def init" in source else ("a.cpp", "cl")
    message = letter(form(nick, problem=2, compiler=compiler), source, name=name)
    assert run("mail", folder, stdin=message).returncode == 0
    return text_of(left_in_outbox(folder)[-1])


def standings(folder):
    (ladder,) = json.loads(run("ladder", folder, "--json").stdout)["ladders"]
    return {row["bot"]: row for row in ladder["standings"]}


def edit(folder, old, new):
    (path := folder / "contest.toml").write_text(path.read_text().replace(old, new))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """anna has entries 1, which is good, and 2, which fails. boris has only 3, which fails."""
    folder = tmp_path_factory.mktemp("ladder")
    password = with_database(write_contest(folder, NEW, 'house = ["Finisher"]\n'))
    sent = (("anna", PLAIN), ("anna", CRASHING), ("boris", CRASHING))
    receipts = [send(folder, *entry) for entry in sent]
    return folder, password, receipts, standings(folder)


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "contest")


def test_a_receipt_gives_the_place_and_a_bot_that_fails_replaces_no_good_one(played):
    good, failing, only = played[2]
    assert "Entry 1 plays.\nOn the ladder it is in place 2 of 2" in good
    assert "So this one will not play.\nEntry 1 plays." in failing
    assert ["None of yours" in text for text in (good, failing, only)] == [False, False, True]
    assert "Entry 3 plays.\nOn the ladder it is in place 3 of 3" in only


def test_the_command_prints_a_tournaments_standings(played):
    rows = played[3]
    assert [(name, row["rank"]) for name, row in rows.items()] == [
        ("builtin:finisher", 1),
        ("anna", 2),
        ("boris", 3),
    ]
    for row in rows.values():
        assert row["games"] == row["wins"] + row["draws"] + row["losses"] >= 4
        assert row["elo_low"] < row["elo"] < row["elo_high"]
    assert rows["boris"]["forfeits"] == rows["boris"]["games"]
    assert rows["anna"]["entry"] == 1


def test_a_released_contests_rules_stay(folder):
    edit(folder, "format = 2", "")
    assert json.loads(run("ladder", folder, "--json").stdout) == {"ladders": []}
    edit(folder, "deadline", "ladder = true\ndeadline")
    query(folder, "UPDATE contest_entrant SET disqualified = 1 WHERE username = 'boris'")
    edit(folder, '["Finisher"]', "[]")
    assert {name: row["entry"] for name, row in standings(folder).items()} == {"anna": 2}
    assert query(folder, "SELECT count(*) FROM contest_laddergame") == [(0,)]


@pytest.mark.parametrize("step", ["store.LadderStore.add", "history.note"])
def test_after_a_kill_no_game_is_lost_or_doubled(folder, tmp_path, step):
    before = query(folder, PAIRS)
    query(folder, "UPDATE contest_entrant SET disqualified = 1 WHERE username = 'boris'")
    edit(folder, "house", "time = 9\nhouse")  # other rules, so it starts anew
    streams = ["/dev/null"] * 3
    killed = forked.start(["contest", "ladder", folder], streams, f"kletka.contest.ladder.{step}")
    killed.join(120)
    assert killed.exitcode == -9
    rows = standings(folder)
    ((*_, games, _),) = query(folder, PAIRS)
    assert rows["anna"]["games"] == games
    assert query(folder, "SELECT games FROM contest_ladderbot") == [(games,)] * 2
    assert query(folder, "SELECT number FROM contest_laddergame ORDER BY 1") == [(1,), (2,)]
    if games == before[0][2]:  # on a busy machine a pair's time may run out first
        assert query(folder, PAIRS)[0][3] == before[0][3]


def test_a_bot_that_always_runs_out_of_time_is_stopped(folder):
    edit(folder, "house", "time = 0.2\nhouse")
    source = python_source(move="while True: pass").encode().hex()
    query(folder, f"UPDATE contest_entry SET source = x'{source}' WHERE id = 3")
    looping = standings(folder)["boris"]
    assert (looping["rank"], looping["is_stopped"]) == (3, True)
    assert 3 <= looping["games"] <= 5  # games that were under way are finished
    assert "boris (stopped: out of time)" in run("ladder", folder).stdout


def test_a_bot_that_has_only_lost_to_the_best_is_below_one_that_has_won(folder):
    pairs = query(folder, "SELECT id FROM contest_ladderpair ORDER BY one_id, other_id")
    # The finisher with anna, the finisher with boris, and two games that anna and boris both lost.
    for (pk,), (games, wins, losses) in zip(
        pairs, [(80, 79, 1), (2, 2, 0), (2, 0, 0)], strict=True
    ):
        counts = f"games = {games}, one_wins = {wins}, other_wins = {losses}, seconds = 9"
        query(folder, f"UPDATE contest_ladderpair SET {counts} WHERE id = {pk}")
    query(folder, "UPDATE contest_ladder SET is_finished = 0")
    rows = standings(folder)
    assert list(rows) == ["builtin:finisher", "anna", "boris"]
    assert rows["boris"]["elo"] > rows["anna"]["elo"]


def test_a_house_bot_that_isnt_there_is_named_with_its_line(folder):
    edit(folder, "Finisher", "mine.cpp")
    refused = run("ladder", folder)
    assert refused.returncode == 2
    assert re.search(r"line \d+: problem 2, house: .*mine.cpp", refused.stderr)


def report_text(page):
    parts = re.findall(r'<script type="text/plain" id="[^"]+">([^<]*)', page)
    return b"".join(zlib.decompress(base64.b64decode(part)) for part in parts).decode("latin-1")


def test_entrants_choose_an_entry_and_see_only_what_is_theirs(played, folder, visitor):
    with serving(folder) as server:
        (anna := visitor(server)).sign_in("anna", "kD82mq")
        (boris := visitor(server)).sign_in("boris", "kD82mq")
        for path in ("/", "/standings/", "/problems/1/", "/ladder/"):
            text = anna.get(path).text()
            assert all(words in text for words in ("entry 1 plays", "place 2 of 3", "2 failed"))
        assert "boris" in visitor(server).get("/ladder/2/screen/").text()
        version = re.search(r"seen=(\d+)", text)[1]
        assert anna.get(f"/ladder/2/?seen={version}").status == 204

        game = re.findall(
            r'class="game \w+" href="(\d+)/(\d)/', anna.get("/ladder/2/games/").text()
        )
        (number, seat), address = game[-1], "/ladder/2/games/{}/{}/frame"
        own, theirs = address.format(number, seat), address.format(number, 1 - int(seat))
        seen = anna.get(own).text()
        assert ("secret" in seen, seen.count(FLEET)) == (False, 1)  # both have this fleet
        assert (anna.get(theirs).status, boris.get(own).status) == (404, 404)
        assert "my other secret" in boris.get(theirs).text()

        def choose(guest, entry):
            token = re.search(r'token" value="(\w+)', guest.get("/account/").text())[1]
            fields = {"csrfmiddlewaretoken": token}
            return guest.requests.post(f"{server.url}/entries/{entry}/play/", form=fields)

        assert choose(boris, 2).status == 404
        assert "entry 2 plays" in choose(anna, 2).text()
        anna.sees("/entries/playing/", " of 3")
        assert anna.get(own).status == 404
        assert "entry 1 plays" in choose(anna, 1).text()
        assert "plays in the tournament" in anna.get("/entries/").text()
        for column in ("is_staff", "disqualified"):  # whose entries play nowhere
            query(folder, f"UPDATE contest_entrant SET {column} = 1 WHERE username = 'anna'")
            text = choose(anna, 2).text() + anna.get("/entries/").text()
            assert not re.search("plays in the tournament|Let this one play|Entry 2 plays", text)
            query(folder, f"UPDATE contest_entrant SET {column} = 0 WHERE username = 'anna'")

        assert run("close", folder).returncode == 0
        assert "only while the contest is open" in choose(anna, 2).text()
        assert "secret" not in report_text(anna.get("/standings/2/").text())
        assert anna.get("/entries/3/").status == anna.get("/standings/2/forfeit/").status == 404
        assert "my other secret" in boris.get("/standings/2/forfeit/frame").text()
        (organiser := visitor(server)).sign_in("organiser", played[1])
        assert "my other secret" in report_text(organiser.get("/standings/2/").text())

    edit(folder, "deadline", "publish = true\ndeadline")
    with serving(folder) as server:
        anna.url = boris.url = server.url
        assert "my other secret" in report_text(anna.get("/standings/2/").text())
        assert 'href="/entries/3/"' in anna.get("/standings/").text()
        assert anna.get("/entries/3/source").text() == CRASHING
        assert boris.get("/entries/2/").status == 404  # it didn't play
