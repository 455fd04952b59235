"""One game, in a file outside the package, goes through every tool."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests import forked
from tests.clusters import Loopback
from tests.contests import form, letter, run, with_database, write_contest
from tests.game.games import dice
from tests.pages import button
from tests.processes import games_in, wait_until

ROLLER = "def makemove(view, moves): return moves[0]"
PASSER = "def makemove(view, moves): return moves[1]"
PAIR = ("tournament", "dice.py", "roller.py", "passer.py", "--seed=1", "--goal=30")


def test_a_teachers_game_goes_through_every_tool(kletka, tmp_path, new_page):
    def output(*words):
        done = kletka(*words, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    dice(tmp_path)
    (tmp_path / "roller.py").write_text(ROLLER)
    (tmp_path / "passer.py").write_text(PASSER)
    assert "PASSED" in output("check", "dice.py")
    assert "PASSED" in output("check", "roller.py", "--game=dice.py", "--games=2")

    swiss = (*PAIR, "builtin:random", "twin=builtin:random", "--swiss=2")
    table = output(*swiss, "--out=cup")
    played = games_in(tmp_path / "cup")
    assert len(played) == 8
    with closing(sqlite3.connect(next(tmp_path.glob("cup/*.sqlite")))) as store, store:
        assert store.execute("DELETE FROM games WHERE number > 5").rowcount == 3
    assert output(*swiss, "--out=cup") == table
    assert games_in(tmp_path / "cup") == played
    with closing(Loopback(tmp_path)) as cluster:
        cluster.worker()
        assert output(*swiss, "--out=far", "--cluster", cluster.address) == table
    assert games_in(tmp_path / "far") == played
    assert json.loads(output(*PAIR, "--sprt=0,100", "--json"))["sprt"]["accepted"] == "H1"

    assert "бросить кость" in output("replay", "cup", 1)
    output("report", "cup", "--out=cup.html")
    (page := new_page()).goto(f"{(tmp_path / 'cup.html').as_uri()}#/game?n=1")
    expect(page.locator(".cell")).to_have_count(4)

    (contest := tmp_path / "class").mkdir()
    dice(contest)
    with_database(write_contest(contest, game='game = "dice.py"\ngoal = 30'))
    for nick, source in (("anna", PASSER), ("boris", ROLLER)):
        sent = letter(form(nick, problem=2, compiler="python"), source, name="bot.py")
        assert f"from {nick}: OK" in run("mail", contest, stdin=sent).stdout
    results = run("close", contest).stdout.rpartition("\n2. ")[2]
    assert results.index("boris") < results.index("anna")

    streams = [tmp_path / name for name in ("in", "address", "errors")]
    for path in streams:
        path.touch()
    server = forked.start(("play", "dice.py", "--port=0", "--no-browser"), streams, cwd=tmp_path)
    try:
        wait_until(streams[1].read_text)
        page.goto(f"{streams[1].read_text().strip()}#/play?name=dice")
        page.get_by_label("First move").select_option("you")
        page.get_by_label("goal").fill("1")
        button(page, "Start the game").click()
        button(page, "pass").click()
        expect(page.get_by_role("status")).to_have_text("You win!")
    finally:
        server.kill()
