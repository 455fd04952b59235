"""The report in Chromium, made by the real commands from real games."""

import json
import re

import pytest
from playwright.sync_api import expect

from kletka.arena.store import open_store, write_store
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Outcome, Record
from kletka.game.result import Result
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.rules import Rules
from kletka.gomoku import Position
from kletka.report.html import render, replays
from tests.modules import ROWS, python_source
from tests.pages import PHONE, assert_fits_and_is_russian, button, visit
from tests.report.tournaments import parts_of, store_games

SCRIPT = "<script>"
PRINTED = "</script><img src=x onerror=alert(1)>"
BOTS = {
    f"{SCRIPT}.py": python_source(move=f"print('{PRINTED}'); n = min(n, 14)"),
    "=1+1.py": python_source(move="assert n < 5 # hidden_source"),
    "plain.py": python_source(),
    "back&forth.py": python_source(move="return divmod(99 - n, 10)"),
    "touch.py": python_source(init=f"return {[ROWS[0], '....#.....', *ROWS[2:]]}"),
    "Вася.cpp": "int a = b; // hidden_source",
}


class Report:
    def __init__(self, kletka, folder, game, *words):
        command = ("tournament", game, *words, "--seed=1", "--jobs=1", "--out", folder)
        self.printed = lambda: kletka(*command).stdout
        self.standings = json.loads(kletka(*command, "--json").stdout)["standings"]
        self.games = list(map(json.loads, kletka("games", folder).stdout.splitlines()))
        self.file = folder / "report.html"
        assert kletka("report", folder, "--out", self.file, "--title", "<b>Cup").returncode == 0
        self.url = self.file.as_uri()

    def game(self, first, second):
        return next(g for g in self.games if (g["first"], g["second"]) == (first, second))


def page_in(folder, name="page.html"):
    with open_store(folder) as store:
        (folder / name).write_text(render(store))
    return (folder / name).as_uri()


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    for name, source in BOTS.items():
        (folder / name).write_text(source)
    return folder


@pytest.fixture(scope="module")
def cup(kletka, bots, tmp_path_factory):
    return Report(kletka, tmp_path_factory.mktemp("cup"), "battleship", bots)


@pytest.fixture(scope="module")
def kinds(kletka, bots, tmp_path_factory):
    plain, back, touch, crash = (bots / f"{n}.py" for n in ("plain", "back&forth", "touch", "=1+1"))
    commands = {
        "gauntlet": (back, plain, touch, crash, "--gauntlet"),
        "swiss": (plain, back, touch, "--swiss=2"),
        "H1": (plain, touch, "--sprt=0,400"),
        "repeats": (plain, back, "--sprt=0,50"),
        "short": (plain, touch, "--sprt=0,50", "--games=2"),
    }
    return {
        kind: Report(kletka, tmp_path_factory.mktemp(kind), "battleship", *words)
        for kind, words in commands.items()
    }


@pytest.fixture(scope="module")
def gomoku(kletka, tmp_path_factory):
    bots = ["builtin:level2", "builtin:random", "--rule=renju", "--size=11"]
    return Report(kletka, tmp_path_factory.mktemp("gomoku"), "gomoku", *bots)


def test_standings_ratings_and_cross_table_lead_to_a_game_without_any_request(cup, new_page):
    page, requests = new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(cup.url)
    expect(page).to_have_title("<b>Cup")
    expect(page.locator("tbody th")).to_have_text([row["bot"] for row in cup.standings])
    expect(page.locator("td.points")).to_have_text([str(row["points"]) for row in cup.standings])

    page.get_by_role("link", name="Ratings").click()
    expect(page.locator(".ratings .whiskers")).to_have_count(6)
    dots = page.locator(".whiskers").evaluate_all(
        "all => all.map((each) => parseFloat(getComputedStyle(each, '::after').left))"
    )
    elos = sorted((row["elo"] for row in cup.standings), reverse=True)
    scale = (dots[0] - dots[-1]) / (elos[0] - elos[-1])
    assert scale > 0
    assert dots == pytest.approx([dots[0] + scale * (elo - elos[0]) for elo in elos], abs=1)

    page.get_by_role("link", name="Cross-table").click()
    page.get_by_title(f"back&forth – {SCRIPT}: 2 / 2").click()
    pair = [cup.game("back&forth", SCRIPT)["game"], cup.game(SCRIPT, "back&forth")["game"]]
    expect(page.locator(".games tbody th")).to_have_text(list(map(str, sorted(pair))))
    page.locator(".games tbody th a").first.click()
    expect(page.locator(".board.battleship")).to_have_count(2)
    assert requests == [cup.url]


def test_a_replay_follows_its_link_slider_keys_and_autoplay(cup, new_page):
    game, page = cup.game("plain", "back&forth"), new_page()
    moves, answers = game["moves"], {"p": "miss|wasted", "w": "wounded", "k": "sunk"}

    def shows(at):
        name, answer = moves[at - 1].split()
        expect(page.get_by_role("status")).to_contain_text(
            re.compile(f"{name} — ({answers[answer]})")
        )
        expect(page.locator(".board .miss")).to_have_count(sum("p" in move for move in moves[:at]))
        expect(page.locator(".board .wreck")).to_have_count(sum("k" in move for move in moves[:at]))
        assert page.url.endswith(f"n={game['game']}&move={at}")

    page.clock.install()
    page.goto(f"{cup.url}#/game?n={game['game']}&move=4")
    shows(4)
    expect(page.locator(".board .hull")).to_have_count(20)
    page.keyboard.press("ArrowRight")
    shows(5)
    page.get_by_role("slider").fill("50")
    shows(50)
    page.keyboard.press("ArrowLeft")
    shows(49)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    button(page, "Pause").click()
    page.clock.run_for(1000)
    shows(52)
    page.keyboard.press("End")
    shows(len(moves))


def test_a_forfeit_shows_what_happened_and_the_output_but_no_source(cup, page):
    for name, words, output, blamed in (
        (SCRIPT, "shot 16 repeats b4", PRINTED, 1),
        ("=1+1", "shot 6: AssertionError", "line 9, in makemove", 0),
        ("touch", "a3 touches b4 at a corner", "printed nothing", 2),
        ("Вася", "didn’t compile", "Вася.cpp:1:", 0),
    ):
        visit(page, f"{cup.url}#/game?n={cup.game(name, 'plain')['game']}")
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(page.locator(".output")).to_contain_text(output)
        expect(page.locator(".blamed")).to_have_count(blamed)
    assert "hidden_source" in cup.game("Вася", "plain")["output"][0]
    text = cup.file.read_text()
    assert b"hidden_source" not in b"".join([text.encode(), *parts_of(text).values()])


def test_a_bots_page_has_its_own_fault_and_output_and_never_its_opponents(cup, page):
    for name, own, others in (
        ("touch", "illegal fleet", "didn’t compile|Вася.cpp"),
        ("Вася", "didn’t compile", "illegal fleet|touches"),
    ):
        for view in ("forfeits?bot=", "bot?name="):
            visit(page, f"{cup.url}#/{view}{name}")
            expect(page.locator(".games .badge")).to_have_text([own] * 10)
            assert not re.search(others, page.locator("main").inner_text())
        expect(page.locator(".pairs").last).to_have_text(f"{own}10")
    expect(page.locator(".output")).to_contain_text("Вася.cpp:1:")
    visit(page, f"{cup.url}#/game?n={cup.game('touch', 'Вася')['game']}")
    expect(page.get_by_role("alert")).to_contain_text(["fleet. touch: a3", "compile. Вася: "])


def test_a_report_has_only_its_own_games_scripts_and_words(cup, gomoku):
    for report, own, other in ((cup, "Флот бота", "Чёрными"), (gomoku, "Чёрными", "Флот бота")):
        text = report.file.read_text()
        assert (own in text, other in text, "Сдаться" in text) == (True, False, False)
    assert "battleship" not in gomoku.file.read_text().lower()


def test_a_bots_page_counts_the_wasted_shots_that_its_replays_mark(tmp_path, page):
    store_games(tmp_path, ["one", "two"], games=6)
    with open_store(tmp_path) as store:
        (tmp_path / "page.html").write_text(text := render(store))
    url, marked = (tmp_path / "page.html").as_uri(), 0
    for number in range(1, 7):
        page.goto(f"{url}#/game?n={number}")
        expect(page.locator(".lead")).to_contain_text(f"Game {number}")
        marked += page.locator(".moves .wasted").count()
    profiles = json.loads(parts_of(text)["profiles"])
    assert marked == sum(sum(profile["wasted"]) for profile in profiles)
    page.get_by_role("link", name="one", exact=True).click()
    expect(page.locator(".notice")).to_contain_text(f"{profiles[0]['beside']} shots")
    expect(page.locator(".map .battleship")).to_have_count(4)
    shares = [round(100 * count / 6) for count in profiles[0]["ships"] if count]
    expect(page.locator(".map.cool .share")).to_have_text(list(map(str, shares)))


def test_gomoku_shows_numbered_stones_and_the_five(gomoku, page):
    game = gomoku.game("level2", "random")
    page.goto(f"{gomoku.url}#/game?n={game['game']}")
    expect(page.locator(".stone")).to_have_text([str(n + 1) for n in range(len(game["moves"]))])
    expect(page.locator(".stone.winning.black")).to_have_count(5)
    button(page, "Back a move").click()
    expect(page.locator(".five")).to_have_count(0)
    expect(page.get_by_role("status")).to_contain_text(game["moves"][-2])


def test_a_large_tournament_says_what_it_left_out(tmp_path, page, monkeypatch):
    store_games(tmp_path, ["bad", *"abcdefghijk"])
    for name, value in (("ROOM", 1), ("LEAST_SAMPLE", 1), ("_GAMES_A_PART", 30)):
        monkeypatch.setattr(replays, name, value)
    with open_store(tmp_path) as store:
        (tmp_path / "page.html").write_text(render(store))
    page.goto((tmp_path / "page.html").as_uri() + "#/games")
    expect(page.locator(".notice")).to_contain_text("52 of the 132 games. Every forfeit is among")
    button(page, "Next").click()
    expect(page.locator("tbody th").first).to_have_text("51")
    page.locator("tr", has_text="no replay").get_by_role("link").first.click()
    expect(page.locator(".notice")).to_contain_text("kletka replay DIR")


def test_many_bots_come_a_hundred_to_a_page_and_are_found_by_name(tmp_path, page):
    with write_store(tmp_path) as store:
        bots = [Bot(f"bot{n}", Kind.PYTHON, b"") for n in range(103)]
        store.begin({"game": "battleship", "time": 10, "games": 2, "seed": 0}, bots)
        (tmp_path / "page.html").write_text(render(store))
    for view in ("", "ratings"):
        visit(page, f"{(tmp_path / 'page.html').as_uri()}#/{view}")
        expect(page.locator("tbody tr")).to_have_count(100)
        page.get_by_text("Next", exact=True).click()
        expect(page.locator("tbody tr")).to_have_count(3)
    page.get_by_label("Find a bot").fill("bot10")
    expect(page.locator("tbody th")).to_have_text(["bot10", "bot100", "bot101", "bot102"])
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("bot10")


def test_a_bot_is_found_by_any_part_of_its_name_while_one_types(tmp_path, page):
    store_games(tmp_path, ["Королёв Пётр", "Королёва_Анна", "Smith", *"abcdefgh"], games=1)
    visit(page, url := page_in(tmp_path))
    for typed, names in (
        ("КОРОЛЕВ", {"Королёв Пётр", "Королёва_Анна"}),
        ("smith ", {"Smith"}),
        ("анна королёва", {"Королёва_Анна"}),
    ):
        page.get_by_label("Find a bot").fill(typed)
        assert set(page.locator("tbody th").all_inner_texts()) == names
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Королёва_Анна")
    page.go_back()
    expect(page.locator("tbody th")).to_have_text(["Королёва_Анна"])
    page.get_by_label("Find a bot").fill("Jones")
    expect(page.get_by_role("status")).to_contain_text("no bot named “Jones”")
    visit(page, f"{url}#/bot?name=SMITH+")
    expect(page.locator("h1")).to_have_text("Smith")


@pytest.mark.parametrize(
    "view", ["games?bot=", "games?bot=touch&against=", "forfeits?bot=", "bot?name="]
)
def test_a_link_with_an_unknown_name_says_so_and_lists_no_games(cup, page, view):
    visit(page, f"{cup.url}#/{view}forth")
    expect(page.locator(".notice")).to_contain_text(
        "no bot named “forth”.Similar names: back&forth"
    )
    expect(page.locator(".games")).to_have_count(0)


@pytest.mark.parametrize(
    "view", ["forfeits?bot=touch", "games?bot=plain&against=touch", "bot?name=touch"]
)
def test_a_replays_arrows_keep_to_the_list_that_it_was_opened_from(cup, page, view):
    visit(page, f"{cup.url}#/{view}")
    page.wait_for_selector(".games")
    first, *rest = numbers = page.locator(".games tbody th").all_inner_texts()
    page.get_by_role("link", name=first, exact=True).click()
    expect(page.locator(".in-list")).to_have_text(f"1 of {len(numbers)}")
    expect(page.get_by_label("Previous game")).to_have_count(0)
    for number in rest:
        page.keyboard.press("Home")  # which rewrites the address
        page.get_by_label("Next game").click()
        expect(page.locator(".lead")).to_contain_text(f"Game {number} ")
    expect(page.get_by_label("Next game")).to_have_count(0)
    page.reload()
    page.locator(".in-list").click()
    expect(page.locator(".games tbody th")).to_have_text(numbers)


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(cup, page):
    visit(page, f"{cup.url}#/game?n={cup.game('plain', 'back&forth')['game']}")
    for name in ("To the start", "On a move", "×1"):
        button(page, name).click()
        page.keyboard.press("Space")
        expect(button(page, "Pause")).to_be_visible()
        page.keyboard.press("Space")
        expect(button(page, "Autoplay")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(page.locator(".counter")).to_have_text(re.compile(r"^(\d+) / \1$"))


def test_an_unfinished_tournament_says_so_and_gives_no_medals(tmp_path, page):
    store_games(tmp_path, list("abcde"))
    visit(page, page_in(tmp_path))
    expect(page.locator(".medal").first).to_be_visible()
    with write_store(tmp_path) as store:
        store.drop_after(6)
    url = page_in(tmp_path, "later.html")
    for view in ("cross", "ratings", "games", "bot?name=e", ""):
        visit(page, f"{url}#/{view}")
        expect(page.locator(".notice").first).to_contain_text("unfinished: 6 of its 20 games")
    expect(page.locator("h1")).to_have_text("Standings so far")
    expect(page.locator(".medal")).to_have_count(0)
    expect(page.locator("tbody tr").last).to_have_text(re.compile("^5e0+–$"))


def test_a_gauntlet_marks_its_challenger_and_is_ranked_by_elo(kinds, page):
    visit(page, kinds["gauntlet"].url)
    expect(page.locator("tbody th")).to_have_text(
        ["plain", "back&forth challenger", "=1+1", "touch"]
    )
    expect(page.locator("td.points")).to_have_text(["2", "4", "0", "0"])
    expect(page.locator(".notice")).to_contain_text("ranked by Elo")
    expect(page.locator(".medal")).to_have_count(0)


def test_byes_make_the_points_add_up(kinds, page):
    rested = next(row for row in kinds["swiss"].standings if row["byes"])
    visit(page, f"{kinds['swiss'].url}#/cross")
    expect(page.locator("td.byes", has_text="2")).to_have_count(2)
    for line in page.locator("tbody tr").all():
        *cells, total = (int(text or 0) for text in line.locator("td").all_inner_texts())
        assert sum(cells) == total
    page.get_by_role("link", name=rested["bot"], exact=True).click()
    expect(page.locator(".lead")).to_contain_text("in 2 games and 1 bye")
    expect(page.locator(".pairs").first).to_contain_text("Byes2")


@pytest.mark.parametrize(
    ("kind", "words"), [("H1", "H1 accepted"), ("repeats", "no verdict"), ("short", "undecided")]
)
def test_a_sequential_test_has_the_terminals_verdict(kinds, page, kind, words):
    printed = kinds[kind].printed()
    verdict = next(line for line in printed.splitlines() if line.startswith("SPRT"))
    assert words in verdict
    visit(page, kinds[kind].url)
    expect(page.locator(".notice b")).to_have_text(verdict)
    expect(page.locator(".notice")).to_contain_text(re.search(r"Pairs worth.*", printed)[0])
    expect(page.locator(".medal")).to_have_count(0)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"time": 1, "increment": 1}, "up to 75% of the limit"),
        ({"time": 1, "option": "timeout_match=4000 slow:TIMEOUT_MATCH=12000"}, "up to 25% of"),
        ({"time": 2.5}, "over the limit"),
    ],
)
def test_a_bots_share_of_the_time_limit_counts_all_that_it_was_given(
    tmp_path, page, settings, words
):
    game = Position("h8a1i8a3j8a5k8a7l8")  # after the opening, black makes three moves
    moves = Transcript(Rules(game.rule, 15), 3, tuple(game.moves)).pack()
    outcome = Outcome(Result.FIRST_WINS, "five", moves, (3, 0.1), (b"", b""))
    with write_store(tmp_path) as store:
        settings = {"game": "gomoku", "rule": "freestyle", "size": 15, "games": 1, **settings}
        store.begin(settings, [Bot(name, Kind.PYTHON, b"") for name in ("slow", "quick")])
        store.add([Record(1, ("slow", "quick"), outcome)])
    visit(page, f"{page_in(tmp_path)}#/bot?name=slow")
    expect(page.locator(".tile").last).to_contain_text(words)


def test_the_cross_table_is_one_stop_for_tab_and_the_theme_and_language_switch(cup, new_page):
    page = new_page()
    page.goto(f"{cup.url}#/cross")
    page.locator(".cross tbody th a").first.focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Bot", exact=True)).to_have_value(cup.standings[1]["bot"])
    expect(page.get_by_label("Opponent", exact=True)).to_have_value(cup.standings[2]["bot"])
    button(page, "Light or dark").click()
    button(page, "Русский").click()
    page.reload()
    expect(page.locator("h1")).to_have_text("Партии")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 26, 39)")


def test_every_view_fits_a_phone_in_russian(cup, gomoku, kinds, new_page):
    page, names = new_page(**PHONE), "script plain back forth touch level random Home End SPRT"
    quoted = " AssertionError cpp error was not declared this scope"
    views = ["", "cross", "ratings", "bot?name=plain", "bot?name=touch", "bot?name=x", "game?n=0"]
    views += [f"game?n={cup.game(name, 'plain')['game']}" for name in (SCRIPT, "touch", "=1+1")]
    urls = [f"{cup.url}#/{view}" for view in [*views, "forfeits?bot=touch&against=plain"]]
    urls += [f"{report.url}#/{view}" for report in kinds.values() for view in ("", "cross")]
    for url in urls + [f"{gomoku.url}#/{view}" for view in ("", "game?n=1", "bot?name=random")]:
        visit(page, url)
        page.wait_for_selector("main h1, main .notice")
        assert_fits_and_is_russian(page, names + quoted)


def test_its_policy_lets_no_other_script_run(cup, browser, tmp_path):
    forged = cup.file.read_text().replace("<body>", "<body><script>window.ran = 1</script>")
    (tmp_path / "forged.html").write_text(forged)
    with browser.new_page() as page:
        page.goto((tmp_path / "forged.html").as_uri())
        expect(page.locator(".standings")).to_be_visible()
        assert page.evaluate("window.ran") is None
