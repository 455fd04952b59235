"""Tries: what their author sees, and that they are no entries."""

import json
import re

import pytest

from tests.contests import HIDDEN, RIGHT, WRONG, query, run, serving, with_database, write_contest
from tests.modules import FLEET, python_source
from tests.servers import until

NEW = "format = 2\ndeadline = 2100-01-01"
TALKER = python_source(init="print('ready')", move="print('shot', n + 1)")
COUNTING = """n = 0
def makemove(view, moves):
    global n
    print(n := n + 1)
    return moves[n // 3 * 9]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tries")
    with_database(write_contest(folder, NEW, '[[problem]]\ngame = "connect-four"'))
    with serving(folder) as server:
        server.folder = folder
        yield server


def file_of(source, name):
    return {"name": name, "mimeType": "text/plain", "buffer": source.encode()}


def tried(guest, number, source, name="a.py", **fields):
    """The panel, once the try has run."""
    path = f"/problems/{number}/tries/"
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', guest.get("/account/").text())[1]
    form = {"source": file_of(source, name), "csrfmiddlewaretoken": token, **fields}
    panel = guest.requests.post(guest.url + path, multipart=form, headers={"X-Part": "1"}).text()
    return _if_done(panel) or until(lambda: _if_done(guest.get(path).text()))


def _if_done(panel):
    return not panel.startswith("<section data-live") and panel


def replays(guest, panel):
    page = guest.get(re.search(r'src="(/tries/\d+/)"', panel)[1]).text()
    return json.loads(re.search(r'id="summary">(.*?)</script>', page)[1])["series"]


def test_a_solution_runs_on_the_samples_or_on_its_authors_input(server, visitor):
    (anna := visitor(server)).sign_up("anna")
    panel = tried(anna, 1, RIGHT, "a.cpp", compiler="cl")
    assert "Right answer" in panel
    assert re.findall(r'<pre tabindex="0">\n(.*)', panel) == ["1 2", "3", "3"]
    assert HIDDEN not in panel
    panel = tried(anna, 1, RIGHT, "a.cpp", compiler="cl", tests="own", input="20\r\n22")
    assert re.findall(r'<pre tabindex="0">\n([^<]*)', panel) == ["20\n22\n", "42\n"]
    assert "20\n22\n</textarea>" in anna.get("/problems/1/").text()
    crash = "open('output.txt', 'w').write('<b>so far')\n1 / 0"
    panel = tried(anna, 1, crash)
    assert all(words in panel for words in ("Run-time error", "&lt;b&gt;so far", "ZeroDivision"))
    assert "Compilation error" in tried(anna, 1, "def (")
    assert "only after the results" in tried(anna, 1, RIGHT, "a.cpp", tests="all")
    assert "On all the tests" not in anna.get("/problems/1/").text()
    assert "limit of 256 KB" in tried(anna, 1, crash, tests="own", input="1" * 300_000)
    assert query(server.folder, "SELECT count(*) FROM contest_entry WHERE task = 'sum'") == [(0,)]
    assert query(server.folder, "SELECT count(*) FROM contest_try WHERE problem = 'sum'") == [(1,)]


def test_a_try_against_an_entry_shows_nothing_that_is_its_authors_own(server, visitor):
    (boris := visitor(server)).sign_up("boris")
    (vera := visitor(server)).sign_up("vera")
    secretive = python_source(init="print('my secret')", move="assert n < 9, 'my other secret'")
    boris.post("/problems/2/", source=file_of(secretive, "b.py"))
    boris.sees("/", "place 1 of 1")
    assert "is not on the ladder" in tried(vera, 2, TALKER, opponent="nobody")
    panel = tried(vera, 2, TALKER, opponent="boris")
    series = replays(vera, panel)
    vera.sees("/problems/2/tries/findings/", "against boris and won")
    assert "secret" not in json.dumps(series) + vera.get("/problems/2/").text()
    for game in series["games"]:
        assert game["replay"]["fields"][game["seat"]] == FLEET
        assert game["replay"]["fields"][1 - game["seat"]] is None
        assert game["game"]["faults"][1 - game["seat"]] == {"reason": "crash", "words": {"en": ""}}
        assert game["prints"][0] == [0, "ready\n"]
        for move, text in game["prints"][1:]:  # its nth shot is at cell n - 1
            assert text == f"shot {game['replay']['moves'][move - 1] + 1}\n"
    assert boris.get(re.search(r"/tries/\d+/", panel)[0]).status == 404


def test_a_game_of_one_file_has_prints_beside_its_moves_and_the_testers_findings(server, visitor):
    (gleb := visitor(server)).sign_up("gleb")
    series = replays(gleb, tried(gleb, 3, COUNTING, opponent="builtin:random"))
    (game,) = series["games"]
    assert [move - game["seat"] for move, _ in game["prints"]] == [1, 3, 5]
    assert "IndexError" in game["prints"][-1][1]
    assert len(game["replay"]["frames"]) == 5 + game["seat"]
    gleb.sees("/problems/3/tries/findings/", "FAILED in game 1 (crash)")


def test_an_entrant_tries_a_bot_in_the_browser_and_goes_on_after_the_close(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/sign-up/")
    page.fill("[name=nick]", "dasha")
    page.fill("[name=password]", "kD82mq")
    page.fill("[name=email]", "dasha@example.org")
    page.press("[name=password]", "Enter")
    page.wait_for_selector(".own-nick", state="attached")
    page.goto(f"{server.url}/problems/2/")
    page.set_input_files("[name=source]", file_of(TALKER, "bot.py"))
    page.set_default_timeout(90_000)
    page.click("[data-try]")
    frame = page.frame_locator("iframe.replay")
    frame.get_by_label("To the start").click()
    assert frame.locator(".prints pre").inner_text().strip() == "ready"
    frame.get_by_label("To the end").click()
    assert frame.locator(".prints pre").inner_text().startswith("shot ")
    assert "Ships never touch" in frame.locator(".notice.warning").inner_text()
    page.get_by_text("PASSED. dasha played").wait_for()

    page.get_by_role("button", name="Send").click()
    page.locator(".playing a", has_text=re.compile(r"place \d of \d")).click()
    assert "dasha" in page.locator("#ladder [aria-current]").inner_text()
    assert "will be learned" in page.locator("main").inner_text()

    assert run("close", server.folder).returncode == 0
    page.goto(f"{server.url}/problems/2/")
    assert page.get_by_role("button", name="Send").count() == 0
    page.set_input_files("[name=source]", file_of(python_source(move="return 0, 0"), "bot.py"))
    page.click("[data-try]")
    page.get_by_text("won 0, drawn 0, lost 1").wait_for()

    page.goto(f"{server.url}/problems/1/")
    page.get_by_label("On all the tests").check()
    for source, words in ((WRONG, "WA Wrong answer on test 2"), (RIGHT, "AC Accepted")):
        page.set_input_files("[name=source]", file_of(source, "a.cpp"))
        page.click("[data-try]")
        page.get_by_text(words, exact=True).wait_for()
        assert HIDDEN.split()[1] not in page.content()
    assert query(server.folder, "SELECT count(*) FROM contest_entry WHERE task = 'sum'") == [(0,)]
