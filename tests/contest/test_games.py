"""A contest of a game that lies outside the package, and of several games at once."""

import fcntl
import re

import pytest
from playwright.sync_api import expect

from kletka.arena.store import open_store
from tests.contests import (
    form,
    left_in_outbox,
    letter,
    log_has,
    query,
    run,
    serving,
    text_of,
    with_database,
    write_contest,
)
from tests.game.games import nim
from tests.servers import until
from tests.visitors import Visitor

NIM = 'game = "nim.py"\nstones = 10'
PERFECT = "def makemove(view, moves):\n    return str(int(view) % 4 or 1)\n"
ALWAYS_THREE = "def makemove(view, moves): return moves[-1]"
# A mistake that random play doesn't find: it takes one player's 25 moves of three stones running.
RARE_MISTAKE = {
    "self.stones, 0 ": "self.stones, 0, '' ",
    "left, player =": "left, player, _ =",
    "1 - state[1]": "1 - state[1], state[2] + move",
    "return state[1]": "return state[1] // ('3' * 25 not in state[2][::2])",
}


def bot(nick, source=PERFECT, problem=2):
    return letter(form(nick, problem=problem, compiler="python"), source, name="bot.py")


def upload(visitor, source):
    file = {"name": "bot.py", "mimeType": "text/plain", "buffer": source.encode()}
    return visitor.post("/problems/2/", compiler="python", source=file)


def test_a_teachers_game_goes_from_its_statement_to_the_report(tmp_path, new_page, visitor):
    with_database(write_contest(tmp_path, game=NIM))
    nim(tmp_path)
    with serving(tmp_path) as server:
        page = new_page()
        (anna := Visitor(page.context, server.url)).sign_up("anna")
        page.goto(server.url)
        page.get_by_role("link", name="2. Nim").click()
        expect(page.get_by_role("article")).to_contain_text("There are 10 stones.")
        with page.expect_download() as saved:
            page.get_by_role("link", name="starter.py").click()
        upload(anna, saved.value.path().read_text())
        anna.sees("/entries/1/", "PASSED. bot played 10 games")
        rules = anna.get("/problems/2/nim.py").text()
        assert ("def moves" in rules, "% 4" in rules) == (True, False)
        tester = anna.get(
            f"/problems/2/{page.get_by_text('tester.py').get_attribute('href')}"
        ).text()
        assert ('"stones": 10' in tester, "% 4 or 1" in tester) == (True, False)

        assert "entry 2 from boris: OK" in run("mail", tmp_path, stdin=bot("boris")).stdout
        (vera := visitor(server)).sign_up("vera")
        upload(vera, "def makemove(view, moves): return '7'")
        vera.sees("/entries/3/", "<strong>FAIL</strong>")
        table = run("close", tmp_path).stdout.partition("2. Nim")[2].split()
        assert (table[6], table[-4:]) == ("boris", ["vera", "0", "4", "4"])
        page.goto(f"{server.url}/standings/")
        page.get_by_role("link", name="Watch the games").click()
        expect(page.get_by_role("main")).to_contain_text("boris")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("if count <= state[0]", "if count < state[0]", r"nim.py:26: moves returned no moves"),
        ("return state[1]", "return state[1", r"problem 2, game: nim.py:24: "),
    ],
)
def test_a_game_that_fails_its_check_is_refused_at_the_start(tmp_path, old, new, words):
    with_database(write_contest(tmp_path, game=NIM))
    nim(tmp_path, old, new)
    done = run("serve", tmp_path, "--port=0")
    assert (done.returncode, done.stdout) == (2, "")
    assert re.search(words, done.stderr)


def write_with_rare_mistake(folder):
    source = nim(folder).read_text()
    for old, new in RARE_MISTAKE.items():
        source = source.replace(old, new)
    (folder / "nim.py").write_text(source)
    return with_database(write_contest(folder, game=NIM.replace("10", "200")))


def test_a_games_mistake_in_the_tournament_holds_the_results(tmp_path):
    write_with_rare_mistake(tmp_path)
    for nick in ("anna", "boris"):
        run("mail", tmp_path, stdin=bot(nick, ALWAYS_THREE))
    query(tmp_path, "UPDATE contest_entry SET verdict = 'OK'")
    done = run("close", tmp_path)
    assert (done.returncode, "nim.py:24: in turn" in done.stderr) == (2, True)
    assert left_in_outbox(tmp_path) == []
    nim(tmp_path)
    assert run("close", tmp_path).stdout.split()[-3:] == ["1", "2", "0"]


def test_a_games_mistake_is_the_organisers_and_its_mending_is_noticed(tmp_path, visitor):
    password = write_with_rare_mistake(tmp_path)
    with serving(tmp_path) as server:
        (admin := visitor(server)).sign_in("organiser", password)
        (anna := visitor(server)).sign_up("anna")
        upload(anna, ALWAYS_THREE)
        admin.sees("/admin/", "Entry 1: nim.py:24: in turn: ZeroDivisionError")
        shown = anna.get("/entries/1/").text()
        assert ("a fault on our side" in shown, "nim.py" in shown) == (True, False)
        nim(tmp_path)
        assert "nim.py has changed" in admin.get("/admin/").text()
    query(tmp_path, "UPDATE contest_entry SET due_at = '2100-01-01'")
    with serving(tmp_path):
        until(log_has(tmp_path, "entry 1: OK"))


def test_results_follow_the_games_file_and_never_an_outdated_copy(tmp_path):
    with_database(write_contest(tmp_path, game=NIM))
    nim(tmp_path)
    for nick, source in (("anna", PERFECT), ("boris", "def makemove(view, moves): return '1'")):
        run("mail", tmp_path, stdin=bot(nick, source))
    assert run("close", tmp_path).stdout.split()[-10:-7] == ["1", "anna", "2"]
    nim(tmp_path, "Result(1 - player)", "Result(player)")
    assert run("close", tmp_path).stdout.split()[-10:-7] == ["1", "boris", "2"]

    query(tmp_path, "UPDATE contest_state SET results_at = NULL, closed_at = '2020-01-01'")
    query(tmp_path, "UPDATE contest_state SET closed_deadline_text = '2100-01-02T00:00:00'")
    with (tmp_path / "locks/close").open("w") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        with serving(tmp_path):
            nim(tmp_path)
            fcntl.lockf(held, fcntl.LOCK_UN)
            until(log_has(tmp_path, "nim.py has changed; start"))
    assert query(tmp_path, "SELECT results_at FROM contest_state") == [(None,)]


def test_named_problems_share_a_game_or_a_package(tmp_path):
    more = """size = 9
        [[problem]]
        game = "gomoku"
        name = "renju"
        title = "Рэндзю"
        rule = "renju"
        [[problem]]
        package = "sum"
        name = "again"
    """
    with_database(write_contest(tmp_path, game='game = "gomoku"', rest=more))
    first_cell = "def makemove(position, seconds): return position.legal_moves()[0]"
    for number, (nick, problem) in enumerate((n, p) for n in "ab" for p in (2, "рэндзю")):
        (tmp_path / f"{number}.eml").write_bytes(bot(nick, first_cell, problem))
    (tmp_path / "4.eml").write_bytes(letter(form("a", problem="again")))
    (tmp_path / "5.eml").write_bytes(letter(form("a", problem="Sum (again)")))
    run("mail", tmp_path, tmp_path)
    assert "4. Sum (again) (a.cpp, cl)" in text_of(left_in_outbox(tmp_path)[-1])
    keys = [key for (key,) in query(tmp_path, "SELECT task FROM contest_entry ORDER BY id")]
    assert keys == ["gomoku", "renju", "gomoku", "renju", "again", "again"]
    tables = run("close", tmp_path).stdout
    assert re.findall(r"\d\. .*", tables) == ["2. Gomoku", "3. Рэндзю"]
    for name, rule in (("gomoku", "freestyle"), ("renju", "renju")):
        (folder,) = tmp_path.glob(f"tournaments/{name}-*")
        with open_store(folder) as store:
            assert store.settings["rule"] == rule
