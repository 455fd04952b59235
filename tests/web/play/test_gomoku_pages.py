"""Gomoku's pages in Chromium."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from kletka.games.gomoku.solver.perfect import perfect_move
from kletka.gomoku import Position
from tests.pages import button, cell, visit


def addressed(page):
    query = {name: value for name, (value,) in parse_qs(page.url.partition("?")[2]).items()}
    return Position(query.get("moves", ""), rule=query["rule"], size=int(query["size"]))


def test_the_perfect_level_plays_the_proofs_moves(site, page):
    visit(page, f"{site}#/gomoku?size=9")
    page.get_by_label("Level").select_option("perfect")
    page.get_by_role("link", name="Play white against the proof").click()
    for stones, name in ((1, "a1"), (3, "o15")):
        expect(page.locator(".stone")).to_have_count(stones)
        expect(cell(page, name)).to_be_enabled()
        cell(page, name).click()
    expect(page.locator(".stone")).to_have_count(5)
    moves = addressed(page).moves
    assert [perfect_move("freestyle", 15, moves[:n]) for n in (0, 2, 4)] == list(moves[::2])
    assert "level=perfect" in page.url


def test_the_shipped_proof_is_walked_to_its_five(site, page):
    visit(page, site)
    page.get_by_role("link", name="Black wins: the proof").click()
    expect(cell(page, "h8")).to_have_accessible_name("h8, black, move 1")
    expect(cell(page, "i9")).to_have_accessible_name("i9, marked")
    expect(page.get_by_role("status")).to_contain_text("within 29 more moves")
    for played, name in enumerate(["a1", "o15", "a15", "o1", "a8", "o8", "h1", "h15"], 1):
        cell(page, name).click()
        expect(page.locator(".stone")).to_have_count(1 + 2 * played)
        if page.locator(".stone.winning").count():
            break
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("Black has won")
    button(page, "Take back").click()
    expect(page.locator(".stone")).to_have_count(2 * played - 1)
    visit(page, f"{site}#/proof?defences=h8")
    expect(page.get_by_role("alert")).to_contain_text("h8 is already taken")
    expect(page.locator(".stone")).to_have_count(1)
