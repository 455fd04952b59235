"""A contest of a game that lies outside the package, and of several games at once."""

import re

import pytest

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

NIM = 'game = "nim.py"\nstones = 10'
PERFECT = "def makemove(view, moves):\n    return str(int(view) % 4 or 1)\n"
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


def test_a_games_mistake_is_the_organisers_and_its_mending_is_noticed(tmp_path, visitor):
    password = with_database(write_contest(tmp_path, game=NIM.replace("10", "200")))
    source = nim(tmp_path).read_text()
    for old, new in RARE_MISTAKE.items():
        source = source.replace(old, new)
    (tmp_path / "nim.py").write_text(source)
    with serving(tmp_path) as server:
        (admin := visitor(server)).sign_in("organiser", password)
        (anna := visitor(server)).sign_up("anna")
        upload(anna, "def makemove(view, moves): return moves[-1]")
        admin.sees("/admin/", "Entry 1: nim.py:24: in turn: ZeroDivisionError")
        shown = anna.get("/entries/1/").text()
        assert ("a fault on our side" in shown, "nim.py" in shown) == (True, False)
        nim(tmp_path)
        assert "nim.py has changed" in admin.get("/admin/").text()
    query(tmp_path, "UPDATE contest_entry SET due_at = '2100-01-01'")
    with serving(tmp_path):
        until(log_has(tmp_path, "entry 1: OK"))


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
    run("mail", tmp_path, tmp_path)
    assert "4. Sum (again) (a.cpp, cl)" in text_of(left_in_outbox(tmp_path)[-1])
    keys = [key for (key,) in query(tmp_path, "SELECT task FROM contest_entry ORDER BY id")]
    assert keys == ["gomoku", "renju", "gomoku", "renju", "again"]
    tables = run("close", tmp_path).stdout
    assert re.findall(r"\d\. .*", tables) == ["2. Gomoku", "3. Рэндзю"]
    for name, rule in (("gomoku", "freestyle"), ("renju", "renju")):
        (folder,) = tmp_path.glob(f"tournaments/{name}-*")
        with open_store(folder) as store:
            assert store.settings["rule"] == rule
