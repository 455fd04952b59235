"""The game against the engine and the analysis board, in Chromium."""

import re
from urllib.parse import parse_qs

from playwright.sync_api import expect

from kletka.gomoku import Position, Proof, verify
from tests.pages import PHONE, assert_fits_and_is_russian, button, cell, visit

THREE = "h8a1i8a15j8o1"  # black has an open three, and the move
FORK = "g8a1f8a15h7o1h6o15"  # h8 would be a double three
LOST = "h8h7i8a15j8o1g8f8k8"


def addressed(page):
    query = {name: value for name, (value,) in parse_qs(page.url.partition("?")[2]).items()}
    return Position(query.get("moves", ""), rule=query["rule"], size=int(query["size"]))


def saved(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_text()


def test_a_game_against_the_engine_lives_in_the_address(site, page):
    visit(page, f"{site}#/gomoku")
    page.get_by_label("Rule").select_option("standard")
    expect(page.get_by_text("six or more don’t count")).to_be_visible()
    page.get_by_label("Size").select_option("9")
    expect(page.get_by_role("gridcell")).to_have_count(81)
    page.get_by_label("You play").select_option("white")
    expect(cell(page, "e5")).to_have_accessible_name("e5, black, move 1")
    cell(page, "a1").click()
    expect(page.locator(".stone")).to_have_count(3)
    page.reload()
    button(page, "Take back").click()
    expect(page.locator(".stone")).to_have_count(1)
    visit(page, page.url.replace("moves=e5", "moves=e5a1e6a3e4a5"))  # an open three
    expect(cell(page, "i1")).to_be_enabled()
    cell(page, "i1").click()
    expect(page.get_by_text("The engine wins")).to_be_visible()
    game = Position.parse(saved(page, "Save SGF"))
    assert game == addressed(page)
    assert (game.rule, game.size, str(game.winner())) == ("standard", 9, "black")
    expect(page.locator(".stone.winning")).to_have_count(5)


def test_a_forbidden_cell_is_shown_and_refused(site, page):
    visit(page, f"{site}#/gomoku?rule=renju&moves={FORK}")
    expect(cell(page, "h8")).to_have_accessible_name("h8, forbidden (double three)")
    expect(page.locator(".forbidden")).to_have_count(1)
    cell(page, "h8").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("double three")
    assert addressed(page).pos() == FORK


def test_a_position_is_set_up_pasted_or_opened(site, page):
    visit(page, f"{site}#/analysis")
    for tool, names in (("White", "a1 b1 c1"), ("Black", "h8"), ("Erase", "b1")):
        button(page, tool).click()
        for name in names.split():
            cell(page, name).click()
    expect(cell(page, "b1")).to_have_accessible_name("b1")
    stones = {name: addressed(page).stone_at(name) for name in ("a1", "b1", "c1", "h8")}
    assert stones == {"a1": 1, "b1": None, "c1": 1, "h8": 0}
    expect(page.get_by_role("status")).to_have_text("Black to move")
    button(page, "Other side to move").click()
    expect(page.get_by_role("status")).to_have_text("White to move")

    for text, expected in (("h8 h8", "already taken"), ("1. H8 I9 2. G7", None)):
        page.get_by_role("textbox").fill(text)
        button(page, "Load").click()
        expect(page.get_by_role("alert")).to_have_text([re.compile(expected)] if expected else [])
    expect(page.locator(".stone")).to_have_text(["1", "2", "3"])
    cell(page, "a1").click()
    expect(page.locator(".stone")).to_have_count(4)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".stone")).to_have_count(3)
    page.go_back()
    expect(page.locator(".counter")).to_have_text("3 / 3")

    games = b"(;GM[4]SZ[15];B[aa])(;GM[4]SZ[19]RU[renju];B[ss];W[aa])"
    page.locator("[type=file]").set_input_files({"name": "a.sgf", "mimeType": "", "buffer": games})
    page.get_by_label("Game in the file").select_option("1")
    expect(cell(page, "s19")).to_have_accessible_name("s19, black, move 1")
    page.get_by_label("Size").select_option("15")
    expect(page.get_by_role("alert")).to_contain_text("s19 is off the 15×15 board")
    assert Position.parse(saved(page, "Save SGF")) == Position("s19a1", rule="renju", size=19)

    page.get_by_role("textbox").fill("http://127.0.0.1:9/#/gomoku?size=7&moves=g7")
    button(page, "Load").click()
    expect(cell(page, "g7")).to_have_accessible_name("g7, black, move 1")


def test_a_solved_position_answers_any_defence(site, page):
    visit(page, f"{site}#/analysis?moves={THREE}")
    button(page, "Solve").click()
    expect(page.locator(".success")).to_contain_text("Black wins in 2 moves (3 plies)")
    expect(page.locator(".coming")).to_have_count(3)
    verify(Proof.parse(saved(page, "Save the proof")))
    button(page, "Walk through the proof").click()
    for defend in (cell(page, "c3"), button(page, "Toughest defence")):
        expect(page.locator(".stone")).to_have_count(7)
        defend.click()
        expect(page.locator(".stone.winning")).to_have_count(5)
        assert str(addressed(page).winner()) == "black"
        button(page, "Take back").click()
    button(page, "Leave").click()
    expect(page.locator(".coming")).to_have_count(3)
    assert addressed(page).pos() == THREE


def test_a_long_search_shows_progress_and_stops(site, page):
    visit(page, f"{site}#/analysis?moves=a1o15")
    page.get_by_label("Time").select_option("long")
    button(page, "Solve").click()
    page.get_by_label("Time").select_option("usual")  # for the tests that share the page
    expect(page.locator(".result")).to_contain_text(re.compile(r"\d\spositions\. No forced win"))
    button(page, "Stop").click()
    expect(page.locator(".result")).to_contain_text("Nothing is proved yet")


def test_a_review_goes_to_the_move_that_lost(site, page):
    # Black's four on the edge could be blocked, and white played elsewhere.
    visit(page, f"{site}#/gomoku?size=7&moves=a1f1b1d4c1e5d1g3e1&given=4")
    expect(page.get_by_text("You win!")).to_be_visible()
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".warning")).to_contain_text("The losing move: 4. g3")
    expect(cell(page, "e1")).to_have_accessible_name("e1, ✓")
    assert page.url.endswith("at=8")


def test_each_view_and_refusal_fits_a_phone_in_russian(site, new_page):
    page = new_page(**PHONE)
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
        assert_fits_and_is_russian(page, "SGF psq")
    for name, sign in (("Решить", ".success"), ("Пройти доказательство", ".hint")):
        button(page, name).click()
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, "SGF psq")
