"""Battleship and the adviser, in Chromium."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from playwright.sync_api import expect

from kletka.battleship.odds import Board, Odds
from kletka.battleship.rules import cell_name, ships
from tests.modules import FLEET, python_source
from tests.pages import PHONE, assert_fits_and_is_russian, button, cell, visit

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


def upload(page, name, source):
    file = {"name": name, "mimeType": "text/plain", "buffer": source.encode()}
    page.locator("[type=file]").set_input_files(file)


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


def test_each_view_and_refusal_fits_a_phone_in_russian(site, new_page):
    page = new_page(**PHONE)
    names = "plain sample random finisher surveyor smuggler champion cpp"
    for view, sign in (
        ("", ".heat"),
        ("battleship?game=gone", ".error"),
        ("adviser?shots=a0wa1pb0p", ".error"),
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
