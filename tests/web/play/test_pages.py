"""Battleship's pages and the site as a whole, in Chromium."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from kletka.battleship.odds import Board, Odds
from kletka.games.battleship.rules import cell_name, ships
from tests.modules import FLEET, python_source
from tests.pages import PHONE, assert_fits_and_is_russian, button, cell, upload, visit

THREE = "h8a1i8a15j8o1"  # black has an open three, and the move
FORK = "g8a1f8a15h7o1h6o15"  # h8 would be a double three
LOST = "h8h7i8a15j8o1g8f8k8"
FIRE_AT_EACH = """async (names) => {
    const deadline = Date.now() + 60000;
    const until = async (isSo) => {
        while (!isSo() && Date.now() < deadline) await new Promise((go) => setTimeout(go, 5));
    };
    for (const name of names) {
        const cell = document.querySelector(`[data-cell=${name}]`);
        await until(() => cell.ariaDisabled === "false");
        cell.click();
        await until(() => cell.ariaLabel !== name);
    }
}"""


def test_a_fleet_drawn_by_hand_plays_a_game_to_its_end(site, page):
    visit(page, site)
    page.get_by_role("link", name="Play Battleship").click()
    cell(page, "a0").click()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("never touch")
    expect(cell(page, "b1")).to_have_accessible_name("b1, deck, at fault")
    expect(button(page, "Start the game")).to_be_disabled()
    button(page, "Clear").click()
    box = page.get_by_role("grid").bounding_box()
    for ship in ships(FLEET):
        for deck in ship:
            right, down = (box["width"] * (steps + 0.5) / 10 for steps in (deck % 10, deck // 10))
            page.mouse.move(box["x"] + right, box["y"] + down)
            if deck == ship[0]:
                page.mouse.down()
        page.mouse.up()
    button(page, "Start the game").click()

    cell(page.locator(".battle"), "j9").click()
    expect(page.locator(".log")).to_contain_text("a2 — wounded, a3 — sunk, a4 — miss")
    page.reload()
    expect(cell(page, "j9")).to_have_accessible_name("j9, miss")
    expect(page.locator(".board .hull")).to_have_count(10)
    first, *rest = (cell_name(deck) for ship in ships(FLEET) for deck in ship)  # its fleet too
    cell(page, first).press("Enter")
    expect(cell(page, first)).to_have_accessible_name(f"{first}, wounded")
    page.evaluate(FIRE_AT_EACH, rest)
    expect(page.locator(".notice")).to_have_text("You sank the whole fleet in 21 shots.")


def test_the_heat_map_has_the_exact_odds_against_a_built_in(site, page):
    visit(page, f"{site}#/battleship")
    button(page, "At random").click()
    page.get_by_label("Opponent").select_option("builtin:random")
    button(page, "Start the game").click()
    page.get_by_label("Show the exact odds").check()
    expect(page.locator(".share")).to_have_count(100)
    with page.expect_response("**/call/odds") as asked:
        cell(page, "e4").click()
    odds = Odds(Board().after(44, asked.value.request.post_data_json["shots"][2]))
    chances = [round(100 * n / odds.fleets) for i, n in enumerate(odds.decks) if n and i != 44]
    expect(page.locator(".share")).to_have_text(list(map(str, chances)))
    button(page, "Resign").click()
    expect(page.locator(".board .hull")).to_have_count(20)


def test_an_uploaded_module_is_confined_and_its_faults_are_shown(site, page, tmp_path):
    visit(page, f"{site}#/battleship")
    upload(page, "broken.py", "def init(:")
    expect(page.get_by_role("alert")).to_contain_text("broken.py doesn’t compile")
    (secret := tmp_path / "secret").write_text("x")
    upload(page, "<b>.py", python_source(move=f"print('<i>peeking'); open('{secret}')"))
    expect(page.get_by_label("Opponent")).to_have_value("uploaded:<b>")
    page.get_by_label("First shot").select_option("bot")
    button(page, "At random").click()
    button(page, "Start the game").click()
    expect(page.locator(".notice")).to_contain_text("<b> forfeits: forbidden action")
    expect(page.locator("pre")).to_contain_text("<i>peeking")


def test_the_adviser_follows_answers_refuses_impossible_ones_and_survives_a_reload(site, page):
    visit(page, f"{site}#/adviser")
    expect(page.get_by_role("status")).to_contain_text("Shoot at a2")
    button(page, "Wounded").click()
    advised = cell_name(Odds(Board().after(2, "w")).shot)
    expect(page.get_by_role("status")).to_contain_text(f"Shoot at {advised}")
    cell(page, "b3").click()
    button(page, "Sunk").click()
    expect(page.get_by_role("alert")).to_contain_text("a2 and b3 touch at a corner")
    cell(page, "a3").click()
    button(page, "Sunk").click()
    expect(page.locator(".wreck")).to_have_count(1)
    page.reload()
    expect(page.get_by_text("46,076,509,650,021 fleets agree")).to_be_visible()
    button(page, "Take back").click()
    expect(cell(page, "a2")).to_have_accessible_name("a2, wounded")
    page.locator("summary").click()
    page.get_by_role("textbox").fill(str(Board(FLEET)))
    button(page, "Use this board").click()
    expect(page.get_by_role("status")).to_have_text("The whole fleet is sunk")


def start_game(page, site):
    visit(page, f"{site}#/battleship")
    page.get_by_label("Opponent").select_option("named:plain")
    page.get_by_label("First shot").select_option("you")
    button(page, "At random").click()
    button(page, "Start the game").dblclick()
    expect(page.locator(".status")).to_have_text("Your shot")


def test_while_the_bot_thinks_the_page_shows_the_miss_and_whose_turn_it_is(site, page):
    start_game(page, site)
    held = []
    page.route("**/call/duel", lambda route: held.append(route))
    # The server's own answer, as it is when the bot hasn't shot yet.
    thinking = {"isYourTurn": False, "shots": [{"isYours": True, "cell": 99, "answer": "p"}]}
    page.route(
        re.compile("call/(fire|peek)"),
        lambda route: route.fulfill(json=route.fetch().json() | thinking),
    )
    for step in (cell(page, "j9").click, page.reload):
        with page.expect_request("**/call/duel"):
            step()
        expect(cell(page, "j9")).to_have_accessible_name("j9, miss")
        expect(page.locator(".status")).to_have_text("plain is shooting…")
    held[-1].continue_()
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".status")).to_have_text("Your shot")
    button(page, "Resign").click()
    expect(page.locator(".notice")).to_contain_text("You resigned")


def test_tabs_lead_back_to_what_is_under_way_and_a_reload_keeps_a_half_drawn_fleet(site, new_page):
    page, starts = new_page(reduced_motion="reduce"), []
    page.on("request", lambda request: request.url.endswith("/start") and starts.append(request))

    def tab(name):
        page.locator("nav").get_by_role("link", name=name).click()

    page.goto(f"{site}#/battleship")
    cell(page, "c3").click()
    page.get_by_label("Opponent").select_option("builtin:random")
    page.reload()
    expect(cell(page, "c3")).to_have_accessible_name("c3, deck")
    expect(page.get_by_label("Opponent")).to_have_value("builtin:random")

    start_game(page, site)
    cell(page, "a0").click()
    tab("Adviser")
    button(page, "Miss").click()
    for name, answered in (("Adviser", "a2, miss"), ("Battleship", "a0, wounded")) * 2:
        tab(name)
        expect(page.get_by_label(answered)).to_be_visible()
    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="Back to your game against plain").click()
    button(page, "Resign").dblclick()
    expect(page.locator(".notice")).to_contain_text("You resigned")
    tab("Battleship")
    expect(page.locator("h1")).to_have_text("Place your fleet")
    expect(page.locator(".notice")).to_have_count(0)
    assert len(starts) == 1


def test_a_missing_file_takes_away_only_its_own_opponent(site, site_folder, page):
    visit(page, f"{site}#/battleship")
    page.get_by_label("Opponent").select_option("named:spare")
    button(page, "At random").click()
    gone = (site_folder / "spare.py").rename(site_folder / "gone")
    try:
        for step in (button(page, "Start the game").click, page.reload):
            step()
            expect(page.locator(".warning")).to_contain_text("spare.py: no such file")
            expect(page.get_by_label("Opponent")).to_have_value("named:plain")
    finally:
        gone.rename(site_folder / "spare.py")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def init(): pass", "defines no function makemove"),
        (python_source("import django"), "No module named 'django'"),
        (python_source(init="return ['#' * 10] * 10"), "illegal fleet"),
    ],
    ids=["function", "import", "fleet"],
)
def test_a_module_that_fails_before_its_fleet_starts_no_game(site, page, source, words):
    visit(page, f"{site}#/battleship")
    upload(page, "unfit.py", source)
    button(page, "At random").click()
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile(f"can’t start a game.*{words}"))
    expect(page.locator("h1")).to_have_text("Place your fleet")


def test_a_double_click_or_a_held_key_gives_the_adviser_one_answer(site, page):
    visit(page, f"{site}#/adviser")
    button(page, "Miss").dblclick(delay=100)
    expect(page.locator(".board .miss")).to_have_count(1)
    page.keyboard.down("Enter")
    expect(page.locator(".board .miss")).to_have_count(2)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    button(page, "Take back").click()  # which waits for any answer before it
    expect(page).to_have_url(f"{site}#/adviser?shots=a2p")


def test_the_advisers_new_game_is_undone_by_take_back_and_by_back(site, page):
    visit(page, url := f"{site}#/adviser?shots=a2wa3ke4p")
    for undo in (button(page, "Take back").click, lambda: (page.reload(), page.go_back())):
        button(page, "New game").dblclick()
        expect(page).to_have_url(f"{site}#/adviser")
        undo()
        expect(page.locator(".wreck")).to_have_count(1)
        assert page.url == url


@pytest.mark.parametrize("game", ["shots=a2wa3ke4pj9p", f"start=..%23%23{'.' * 40}o{'.' * 54}o"])
def test_an_earlier_answer_is_corrected_or_erased_in_place(site, page, game):
    visit(page, f"{site}#/adviser?{game}")
    for name, answer, words in (
        ("e4", "Sunk", "e4, sunk"),
        ("a3", "Wounded", "a3, wounded"),
        ("j9", "Erase this shot", re.compile(r"j9, \d+%")),
    ):
        cell(page, name).click()
        expect(page.get_by_role("status")).to_have_text(f"What was the answer at {name}?")
        button(page, answer).click()
        expect(cell(page, name)).to_have_accessible_name(words)
    button(page, "Take back").click()
    expect(cell(page, "j9")).to_have_accessible_name("j9, miss")
    page.reload()
    fleets = Odds(Board().after(2, "w").after(3, "w").after(44, "k").after(99, "p")).fleets
    expect(page.get_by_text(f"{fleets:,} fleets agree")).to_be_visible()


@pytest.mark.parametrize(("shots", "last"), [("a0wa1wa2w", "a3"), ("a1pb0p", "a0")])
def test_the_adviser_refuses_an_answer_without_naming_the_marks_of_a_text(site, page, shots, last):
    visit(page, f"{site}#/adviser?shots={shots}")
    cell(page, last).click()
    button(page, "Wounded").click()
    expect(page.get_by_role("alert")).to_contain_text("ship at a0")
    assert "#" not in page.get_by_role("alert").inner_text()


def test_each_view_and_refusal_fits_a_phone_in_russian(site, new_page):
    page = new_page(**PHONE)
    names = "plain spare slow unfit sample random finisher surveyor smuggler champion cpp"
    names += " Nim Milton Bradley zip Swap"
    for view, sign in (
        ("", ".heat"),
        ("battleship?game=gone", ".error"),
        ("adviser?shots=a0wa1pb0p", ".error"),
        ("adviser?shots=a0wa1wa2wa3w", "text=он убит"),
        (f"adviser?start=xxxx{'.' * 96}", "text=отметьте его '#'"),
        ("adviser?shots=a0wb1w", "text=касаются"),
        ("adviser?start=ooooooo", "text=клеток в ряду"),
        ("battleship", ".placing"),
    ):
        visit(page, f"{site}#/{view}")
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, names)
    button(page, "Расставить случайно").click()
    button(page, "Начать игру").click()
    button(page, "Сдаться").click()
    page.wait_for_selector(".notice")
    assert_fits_and_is_russian(page, names)

    for view, sign in (
        (f"gomoku?rule=renju&moves={FORK}", ".forbidden"),
        ("gomoku?moves=h8h8", "text=уже занята"),
        (f"analysis?moves={LOST}a2", "text=уже окончена"),
        ("analysis?size=22&moves=z9", "text=за пределами"),
        (f"analysis?rule=renju&moves={FORK}h8", "text=вилка"),
        (f"analysis?moves={THREE}", "text=Ход чёрных"),
    ):
        visit(page, f"{site}#/{view}")
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, "SGF psq Swap")
    for name, sign in (("Решить", ".success"), ("Пройти доказательство", ".hint")):
        page.get_by_text(name, exact=True).click()
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, "SGF psq Swap")


def test_another_page_in_the_same_browser_can_neither_call_nor_frame_it(site, browser):
    class OtherSite(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{site}"></iframe>'.encode())

    with HTTPServer(("127.0.0.1", 0), OtherSite) as other, browser.new_context() as context:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        page = context.new_page()
        page.goto(site)  # as cookies ignore ports, the other page's requests carry the site's
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        assert page.frames[1].locator("meta[name=token]").count() == 0
        assert page.evaluate("(site) => fetch(site).then(() => 'read', () => 'no')", site) == "no"
        form = f'<form method="post" action="{site}call/fleet"><button>Send</button></form>'
        page.set_content(form)
        with page.expect_response(f"{site}call/fleet") as answer:
            page.click("button")
        assert answer.value.status == 403
        other.shutdown()
