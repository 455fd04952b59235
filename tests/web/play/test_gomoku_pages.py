"""Gomoku's pages in Chromium."""

import re
from urllib.parse import parse_qs

from playwright.sync_api import expect

from kletka.games.gomoku.solver.perfect import perfect_move
from kletka.gomoku import Position, Proof, verify
from tests.pages import PHONE, assert_fits_and_is_russian, button, cell, upload, visit

THREE = "h8a1i8a15j8o1"  # black has an open three, and the move
FORK = "g8a1f8a15h7o1h6o15"  # h8 would be a double three
# On 7×7. With d1 black has a four on the edge, which e1 would block.
FOUR_IGNORED = "a1f1b1d4c1e5d1g3e1"
FIVE_MISSED = "a1f1b1d4c1e5d1g3a7g5e1"
# On 7×7. Black is to move, and the one empty cell, d1, would make six.
ONLY_FORBIDDEN = (
    "a1d4b1b5c1f5e1d5f1e3a7c3e6c6g7g5c7g2b4b6"
    "a6d7f4a5a4g1g3b7f6b2f2e4b3a3a2d2e2e7d3g4c2g6e5d6c5c4f3f7"
)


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
    expect(page.locator(".status")).to_have_text("Black to move")
    button(page, "Other side to move").click()
    expect(page.locator(".status")).to_have_text("White to move")

    for text, expected in (("h8 h8", "already taken"), ("1. H8 I9 2. G7", None)):
        paste(page, text)
        expect(page.get_by_role("alert")).to_have_text([re.compile(expected)] if expected else [])
    expect(page.locator(".stone")).to_have_text(["1", "2", "3"])
    cell(page, "a1").click()
    expect(page.locator(".stone")).to_have_count(4)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".stone")).to_have_count(3)
    page.go_back()
    expect(page.locator(".counter")).to_have_text("3 / 3")

    games = b"(;GM[4]SZ[15];B[aa])(;GM[4]SZ[19]RU[renju];B[sa](;W[as])(;W[aa]))"
    page.locator("[type=file]").set_input_files({"name": "a.sgf", "mimeType": "", "buffer": games})
    page.get_by_label("Game in the file").select_option("1")
    expect(cell(page, "s19")).to_have_accessible_name("s19, black, move 1")
    expect(page.locator(".variation")).to_have_text("2a19")
    page.get_by_label("Size").select_option("15")
    expect(page.get_by_role("alert")).to_contain_text("s19 is off the 15×15 board")
    assert Position.parse(saved(page, "Save SGF")) == Position("s19a1", rule="renju", size=19)

    paste(page, "http://127.0.0.1:9/#/gomoku?size=7&moves=g7")
    expect(cell(page, "g7")).to_have_accessible_name("g7, black, move 1")


def test_a_solved_position_answers_any_defence(site, page):
    visit(page, f"{site}#/analysis?moves={THREE}")
    button(page, "Solve").click()
    expect(page.locator(".success")).to_contain_text("Black wins in 2 moves (3 plies)")
    expect(page.locator(".coming")).to_have_count(3)
    nothing = {"progress": {}, "result": {"winner": None, "plies": 0, "isDraw": False}}
    page.route("**/call/solve/watch", lambda route: route.fulfill(json=nothing), times=1)
    with page.expect_response("**/call/solve/watch"):
        button(page, "Solve").click()  # again, and out of time
    expect(button(page, "Stop")).to_be_hidden()
    verify(Proof.parse(saved(page, "Save the proof")))
    button(page, "Back a move").click()
    expect(page.locator(".coming")).to_have_count(0)
    button(page, "Go there").click()
    page.get_by_role("link", name="Walk through the proof").click()
    for defend in (cell(page, "c3"), button(page, "Toughest defence")):
        expect(page.locator(".stone")).to_have_count(7)
        defend.click()
        expect(page.locator(".stone.winning")).to_have_count(5)
        expect(page.locator(".status")).to_have_text("Black has won")
        button(page, "Take back").click()
    page.get_by_role("link", name="Back to the analysis").click()
    expect(page.locator(".coming")).to_have_count(3)
    assert addressed(page).pos() == THREE


def test_a_long_search_outlasts_a_step_another_language_and_a_reload_and_stops(site, page):
    visit(page, f"{site}#/analysis?moves=a1o15")
    starts = []
    page.on("request", lambda request: request.url.endswith("/solve") and starts.append(request))
    page.get_by_label("Time").select_option("long")
    button(page, "Solve").click()
    page.get_by_label("Time").select_option("usual")  # for the tests that share the page
    expect(page.get_by_text(re.compile(r"\d\spositions?\. No forced win"))).to_be_visible()
    for name in ("Back a move", "Русский", "English"):
        button(page, name).click()
    page.reload()
    expect(page.get_by_text("It is solving another position")).to_be_visible()
    button(page, "Stop").click()
    button(page, "On a move").click()
    expect(page.get_by_text("Nothing is proved yet")).to_be_visible()
    assert len(starts) == 1


def test_a_review_goes_to_the_move_that_lost(site, page):
    # Black's four on the edge could be blocked, and white played elsewhere.
    visit(page, f"{site}#/gomoku?size=7&moves={FOUR_IGNORED}&given=4")
    expect(page.get_by_text("You win!")).to_be_visible()
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".warning")).to_contain_text("The losing move: 4. g3")
    expect(cell(page, "e1")).to_have_accessible_name("e1, ✓")
    assert page.url.endswith("at=8")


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


def paste(page, text):
    page.get_by_label("Paste moves").fill(text)
    button(page, "Load").click()


def moves_listed(page):
    return page.locator(".moves button")


def test_another_colour_is_a_new_game_so_a_loss_stays_a_loss(site, page):
    visit(page, f"{site}#/gomoku?size=7&moves={FOUR_IGNORED}&you=white")
    expect(page.get_by_text("The engine wins")).to_be_visible()
    page.get_by_label("You play").select_option("black")
    expect(page.locator(".status")).to_have_text("Your move")
    expect(page.locator(".stone")).to_have_count(0)
    page.go_back()
    expect(page.get_by_text("The engine wins")).to_be_visible()


def test_black_passes_when_renju_forbids_every_cell_and_so_the_game_ends(site, page):
    game = f"rule=renju&size=7&moves={ONLY_FORBIDDEN}"
    for view, steps in (
        (f"gomoku?{game}&you=black", [button(page, "Pass")]),
        (f"gomoku?{game}&you=white", [cell(page, "d1")]),
        (f"analysis?{game}", [button(page, "Pass"), cell(page, "d1")]),
    ):
        visit(page, f"{site}#/{view}")
        for step in steps:
            step.click()
        expect(page.locator(".status")).to_have_text("A draw: the board is full")
        assert addressed(page).pos() == f"{ONLY_FORBIDDEN}passd1"


def test_swap2_gives_the_colours_that_were_chosen(site, page):
    def answer(*stones):
        page.route("**/call/swap2", lambda route: route.fulfill(json={"stones": stones}), times=1)

    visit(page, f"{site}#/gomoku?size=9&level=1")
    page.get_by_label("You play").select_option("engine")
    button(page, "Add two stones").click()
    expect(page.locator(".stone")).to_have_count(3)
    answer()  # it takes black
    for name in addressed(page).legal_moves()[:2]:
        cell(page, str(name)).click()
    expect(page.get_by_role("status")).to_contain_text("White to move · you have white")
    expect(button(page, "Take back")).to_be_disabled()

    for stones, choice, words, count in (
        (["a1"], None, "Black to move · you have black", 4),
        (["a1", "a2"], "Take white", "White to move · you have white", 5),
        (["a1", "a2"], "Take black", "Black to move · you have black", 6),
    ):
        visit(page, f"{site}#/gomoku?size=9&level=1&swap2=you&moves=e5e6")
        answer(*stones)
        cell(page, "f6").click()
        if choice:
            button(page, choice).click()
        expect(page.get_by_role("status")).to_contain_text(words)
        expect(page.locator(".stone")).to_have_count(count)
    page.reload()
    expect(page.get_by_role("status")).to_contain_text(words)
    button(page, "New game").click()
    expect(page.get_by_role("status")).to_contain_text("Set three stones")


def test_erasing_leaves_a_game_a_game_and_a_saved_set_up_opens_as_one(site, page):
    visit(page, f"{site}#/analysis?moves=h8i9g7j10f6")
    button(page, "Erase").click()
    for name, numbers in (("f6", "1234"), ("i9", "134")):
        cell(page, name).click()
        expect(page.locator(".stone")).to_have_text(list(numbers))
    visit(page, f"{site}#/analysis?moves=h8a1passb1passc1i9&given=6")
    text = saved(page, "Save SGF")
    button(page, "Clear").click()
    paste(page, text)
    expect(page.locator(".stone")).to_have_text(["", "", "", "", "1"])
    assert page.url.endswith("moves=h8a1passb1passc1i9&given=6")


def test_variations_and_comments_are_made_saved_and_opened(site, page):
    visit(page, f"{site}#/analysis")
    paste(page, "(;GM[4]SZ[15]PB[<b>Ann]PW[Bob]DT[2020];B[hh]C[centre];W[ig];B[gi])")
    expect(page.locator(".players")).to_have_text("<b>Ann – Bob")
    moves_listed(page).first.click()
    expect(page.get_by_label("Comment")).to_have_value("centre")
    cell(page, "h9").click()
    expect(page.locator(".variation")).to_have_text("2h9")
    page.get_by_label("Comment").fill("прямой [дебют]")
    button(page, "Make main line").click()
    expect(page.locator(".variation")).to_have_text("2i93g7")
    page.reload()
    text = saved(page, "Save SGF")
    assert text.endswith("DT[2020];B[hh]C[centre](;W[hg]C[прямой [дебют\\]])(;W[ig];B[gi]))")
    assert "PB[<b>Ann]PW[Bob]" in text
    button(page, "Delete from here").dblclick()
    expect(moves_listed(page)).to_have_text(["1h8", "2i9", "3g7"])
    page.go_back()
    expect(page.get_by_label("Comment")).to_have_value("прямой [дебют]")


def test_a_books_labels_are_drawn_and_a_problems_solution_is_not(site, page):
    visit(page, f"{site}#/analysis")
    paste(page, "(;GM[4];B[hh]LB[ig:A][hg:<b\\]][hh:on a stone][zz:off][bad])")
    expect(page.locator(".sign")).to_have_text(["A", "<b]"])
    expect(cell(page, "i9")).to_have_accessible_name("i9, A")
    visit(page, f"{site}#/puzzles")
    upload(page, "problem.sgf", "(;GM[4]AB[hh][ih][jh]AW[aa][ca][ea];B[gh];W[fh];B[kh])")
    expect(page.locator(".status")).to_have_text("Black to move and win")
    expect(page.locator(".stone")).to_have_count(6)


def test_the_best_moves_follow_the_board_and_only_a_proved_one_is_marked_so(site, page):
    visit(page, f"{site}#/analysis?moves={THREE}&at=2")
    button(page, "Best moves").click()
    rows = page.locator(".best-lines button")
    expect(rows).to_have_text([re.compile(r"\d+(\.\d)?% [a-o]\d+")] * 3)
    expect(page.locator(".best .sign")).to_have_text([re.compile(r"^(\d\d?|<1)$")] * 3)
    button(page, "To the end").click()
    expect(rows.first).to_contain_text(re.compile("proved win (g8|k8)"))
    expect(page.locator(".best.win").first).to_be_visible()
    rows.first.hover()
    expect(page.locator(".coming")).to_have_count(3)
    rows.first.click()
    expect(rows.first).to_contain_text("proved loss")
    button(page, "Best moves").click()
    expect(page.locator(".best")).to_have_count(0)


def test_the_reviews_better_move_becomes_a_variation_and_a_missed_win_a_puzzle(site, page):
    visit(page, f"{site}#/analysis?size=7&moves={FIVE_MISSED}&given=6")
    page.get_by_label("Time").select_option("quick")
    button(page, "Review the game").click()
    expect(page.locator(".warning")).to_contain_text("The losing move: 4. g5")
    expect(page.locator(".chances .mistake")).to_have_count(3)
    expect(page.locator(".plot-words")).to_have_text("Here black has a proved win.")
    cell(page, "e1").click()
    expect(cell(page, "e1")).to_have_accessible_name("e1, white, move 4")
    listed = ["1d1", "2g3 ??", "3a7 ?", "4g5 ??", "4e1", "5e1"]
    expect(moves_listed(page)).to_have_text(listed)
    page.reload()
    expect(moves_listed(page)).to_have_text(listed)
    page.get_by_role("link", name="Solve 1 missed win as a puzzle").click()
    cell(page, "e1").click()
    expect(page.get_by_role("status")).to_have_text("Solved!")


def test_any_winning_move_solves_a_puzzle_and_no_other(site, page):
    visit(page, f"{site}#/puzzles")
    upload(page, "two.txt", f"{THREE}\nh8a1i8a2j8a3o1a4")
    for first, reply in (("g8", "(f8|k8)"), ("k8", "(g8|l8)")):
        button(page, "Start again").click()
        cell(page, first).click()
        expect(page.locator(".success")).to_contain_text(re.compile(f"{first} wins.* is {reply}"))
    page.reload()
    cell(page, "l8" if page.url.partition("played=")[2][:4].endswith("g8") else "g8").click()
    expect(page.get_by_role("status")).to_have_text("Solved!")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("h1")).to_have_text("Puzzle 2 of 2")
    cell(page, "g8").click()
    expect(page.locator(".warning")).to_have_text("After g8 the other side wins by force.")
    expect(page.locator(".stone")).to_have_count(8)


def test_the_proof_swap2_puzzles_and_analysis_fit_a_phone_in_russian(site, new_page):
    page = new_page(**PHONE)
    for view, name, sign in (
        ("proof", None, ".dot"),
        ("gomoku?swap2=engine&level=perfect&moves=h8i9g7", None, "text=Выбор за вами"),
        (f"puzzles?set=renju.15.{THREE}", "Показать выигрыш", ".coming"),
        (f"analysis?size=7&moves={FIVE_MISSED}&given=8&review=1", None, ".mistakes"),
        (f"analysis?moves={THREE}", "Лучшие ходы", ".badge"),
    ):
        visit(page, f"{site}#/{view}")
        if name:
            button(page, name).click()
        page.wait_for_selector(sign)
        assert_fits_and_is_russian(page, "SGF psq Swap")
    assert page.locator(".segments").evaluate("(row) => row.scrollWidth <= row.clientWidth")
