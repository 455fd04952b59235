"""Games of one file against a bot, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from kletka.cli.play import _games_and_bots
from tests.game.games import nim
from tests.modules import python_source
from tests.pages import PHONE, assert_fits_and_is_russian, button, upload, visit
from tests.web.play.client import Client


def start(page, site, name, opponent, first="you", **settings):
    visit(page, f"{site}#/play?name={name}")
    page.get_by_label("Opponent").select_option(opponent)
    page.get_by_label("First move").select_option(first)
    for setting, value in settings.items():
        page.get_by_label(setting).fill(str(value))
    button(page, "Start the game").click()
    expect(page.get_by_role("status")).to_have_text("Your move")


def cell(page, name):
    return page.locator(f".cell[value={name!r}]")


def test_a_teachers_game_is_set_up_played_to_its_end_and_replayed(site, page):
    visit(page, site)
    page.get_by_role("link", name="Nim").click()
    expect(page.locator(".rules")).to_contain_text("There are 21 stones")
    expect(page.get_by_label("Opponent")).to_have_value("named:one")
    page.get_by_label("stones").fill("many")
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("'many' is not a whole number")
    start(page, site, "nim", "named:one", "bot", stones=8)
    expect(page.locator(".disc")).to_have_count(7)
    button(page, "3").dblclick(delay=100)
    expect(page.locator(".disc")).to_have_count(3)
    page.reload()
    page.get_by_text("Rules").click()
    expect(page.locator(".rules")).to_contain_text("There are 8 stones")
    button(page, "3").click()
    expect(page.get_by_role("status")).to_have_text("You win!")
    expect(page.locator(".moves bdi")).to_have_text(["1", "3", "1", "3"])
    page.keyboard.press("Home")
    expect(page.locator(".disc")).to_have_count(8)


def test_a_cell_picks_its_move_or_offers_its_moves(site, page):
    start(page, site, "connect-four", "builtin:random")
    page.get_by_label("1 4", exact=True).click()
    expect(page.get_by_label("6 4, X")).to_be_visible()
    start(page, site, "reversi", "named:one")
    expect(page.locator(".cell[aria-disabled=false]")).to_have_count(4)
    cell(page, "d3").press("Enter")
    expect(page.get_by_label("3 d, X")).to_be_visible()

    start(page, site, "milton-bradley", "builtin:random", ships="3-2", size=5)
    for name, way in (("a1", "across"), ("c1", "down")):
        cell(page, name).click()
        expect(page.locator(".choices button")).to_have_text([f"{name} across", f"{name} down"])
        button(page, f"{name} {way}").click()
    cell(page.locator(".grid").last, "e5").click()
    expect(page.locator(".grid").last.get_by_label(re.compile("^e 5, "))).to_be_visible()
    expect(page.locator(".grid").last.get_by_label("#")).to_have_count(0)
    button(page, "Resign").click()
    expect(page.locator(".notice")).to_have_text("You resigned.")
    expect(page.locator(".grid").last.get_by_label("#").first).to_be_visible()


def test_the_server_tells_only_the_persons_view_until_the_end_and_repeats_no_move(site):
    client = Client(site)

    def call(verb, **fields):
        return client.call(f"games/dice/{verb}", **fields)

    game = call("start", opponent="builtin:random", isFirst=True, settings={"goal": 90})
    states = [call("peek", **game)]
    for move in ("no such move", "pass", "pass"):
        call("move", move=move, turn=0, **game)
        states.append(call("duel", **game))
    assert [state["turn"] for state in states] == [0, 0, 1, 1]
    (own, _), (other, _) = call("resign", **game)["end"]["replay"]["frames"][0][0]["rows"]
    assert set(re.findall(r"\d{4}", str(states))) == {own}
    assert int(other) >= 1000


def test_an_uploaded_bots_fault_and_output_are_shown(site, page):
    visit(page, f"{site}#/play?name=connect-four")
    upload(page, "nine.py", "def makemove(view, moves):\n    print('<i>')\n    return 99")
    start(page, site, "connect-four", "uploaded:nine")
    button(page, "1").click()
    expect(page.locator(".notice")).to_contain_text("nine forfeits: illegal move. move 2")
    expect(page.locator(".notice pre")).to_have_text("<i>")


@pytest.mark.parametrize(
    ("mistake", "words"), [("1 / 0", "ZeroDivisionError"), ("while True: pass", "still running")]
)
def test_a_games_own_mistake_is_named_and_the_site_goes_on(site, site_folder, page, mistake, words):
    after = "def after(self, state, move):\n"
    nim(site_folder, after, f"{after}        if move == '2':\n            {mistake}\n")
    try:
        start(page, site, "nim", "named:one", stones=21)
    finally:
        nim(site_folder)
    button(page, "2").click()
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile(rf"nim.py:\d+: in after.*{words}"), timeout=90_000
    )
    start(page, site, "nim", "builtin:perfect")


def test_each_view_fits_a_phone_in_russian(site, new_page):
    page = new_page(**PHONE)
    names = "Nim Milton Bradley random easy medium hard size ships zip across down"
    for view, sign in (("play", ".grids"), ("play?name=milton-bradley", ".settings")):
        visit(page, f"{site}#/{view}")
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, names)
    for name, sign in (("Начать игру", ".turn"), ("Сдаться", ".stepper")):
        button(page, name).click()
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, names)


def test_a_bot_belongs_to_the_game_before_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ships.py").write_text(python_source())
    (tmp_path / "any.py").write_text("def makemove(view, moves): pass")
    (tmp_path / "battleship").mkdir()
    words = ["ships.py", "battleship", "any.py", nim(tmp_path).name, "a.cpp", "Reversi", "cmd:b"]
    (tmp_path / "nim.py").write_text((tmp_path / "nim.py").read_text(), "utf-16")
    files, bots = _games_and_bots(words)
    assert next(iter(files)) == "nim"
    assert bots == {
        "battleship": ["ships.py", "battleship"],
        "nim": ["any.py", "a.cpp"],
        "reversi": ["any.py", "cmd:b"],
        "connect-four": ["any.py"],
        "milton-bradley": ["any.py"],
    }
