"""Games of one file in the report, and the page of one game, in Chromium."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

import kletka
from kletka.arena.store import open_store
from kletka.game import Grid
from kletka.game.loading import stored_viewer
from kletka.game.one_file.frames import grid_as_json
from kletka.report.html import drawing, render, render_game, replays
from kletka.report.html.bundle import STATIC, bundle
from kletka.report.html.frame_changes import frame_changes
from tests.game.games import dice, nim
from tests.modules import ROWS, python_source
from tests.pages import PHONE, assert_fits_and_is_russian, button, visit
from tests.report.tournaments import replays_of, summary_of

RANDOM = {"a": "builtin:random", "b": "builtin:random"}
CELL_TEXTS = """(grid) => [...grid.querySelectorAll("[role=row]")].map((row) =>
    [...row.querySelectorAll(".cell")].map((cell) => cell.ariaLabel.split(", ")[1] ?? "."))"""


def played(folder, game, bots=RANDOM, **settings):
    return kletka.tournament(game, bots, seed=1, jobs=1, out=folder / "cup", **settings)


def report_of(cup):
    with open_store(cup.folder) as store:
        return render(store)


def show(page, folder, text, view=""):
    (file := folder / f"{len(list(folder.iterdir()))}.html").write_text(text)
    visit(page, f"{file.as_uri()}#/{view}")


def frames_of(cup, number):
    with open_store(cup.folder) as store:
        transcript = store.record(number).outcome.transcript
        return stored_viewer(store.settings).frames([transcript])[0]


def test_the_page_rebuilds_any_frames_from_their_changes(new_page):
    rng, texts = random.Random(1), [".", "X", "😀", "10", "", "__proto__"]

    def grid():
        rows = [rng.choices(texts, k=rng.choice([2, 2, 2, 2, 0])) for _ in range(2)]
        rows = rng.choice([rows, rows, list(map("".join, rows))])
        return Grid(rows, caption=rng.choice(["", "a"]), marked=rng.choice([(), [(0, 1)]]))

    frames = [[grid() for _ in range(rng.choice([0, 1, 2, 2, 2]))] for _ in range(300)]
    changes = json.dumps(list(frame_changes(frames)))
    assert changes.count('"cells"') > 10
    script = (
        f"{bundle(STATIC / 'one-file/frames.js')} return module0.rebuiltFrames(JSON.parse(text))"
    )
    rebuilt = new_page().evaluate(f"(text) => {{ {script} }}", changes)

    def spelled(fields):
        rows, marked = fields["rows"], fields.get("marked", [])
        return list(map(list, rows)), fields.get("caption", ""), list(map(list, marked))

    assert [list(map(spelled, frame)) for frame in rebuilt] == [
        [spelled(grid_as_json(grid)) for grid in frame] for frame in frames
    ]


@pytest.mark.parametrize("game", ["connect-four", "reversi", "milton-bradley"])
def test_a_bundled_game_is_drawn_at_any_move_and_fits_a_phone(game, tmp_path, new_page):
    cup, page = played(tmp_path, game), new_page(**PHONE)
    frames, text = frames_of(cup, 2), report_of(cup)
    show(page, tmp_path, text, "game?n=2&move=5")
    for key, at in (("ArrowRight", 6), ("End", len(frames) - 1), ("Home", 0)):
        page.wait_for_selector(".grids")
        page.keyboard.press(key)
        expect(page.locator(".counter")).to_have_text(f"{at} / {len(frames) - 1}")
        drawn = [grid.evaluate(CELL_TEXTS) for grid in page.locator(".grid").all()]
        assert drawn == [list(map(list, grid.rows)) for grid in frames[at]]
        expect(page.locator(".marked")).to_have_count(sum(len(g.marked) for g in frames[at]))
    expect(page.locator(".moves bdi")).to_have_text(cup.games[1].moves)
    expect(page.locator(".seat-sign")).to_have_count(0 if game == "milton-bradley" else 2)
    assert_fits_and_is_russian(page, "across down pass Home End")
    for view in ("", "bot?name=a"):
        show(page, tmp_path, text, view)
        page.wait_for_selector("main h1")
        assert_fits_and_is_russian(page, "Milton Bradley")


def test_a_strangers_game_is_drawn_confined_unless_it_is_trusted(kletka, tmp_path, page):
    (secret := tmp_path / "secret").write_text("x")
    method = f"    def draw(self, state):\n        return Grid([open('{secret}').read()])\n\n"
    cup = played(tmp_path, nim(tmp_path, "    def draw(", f"{method}    def unused("))
    done = kletka("report", cup.folder)
    assert (done.returncode, "can't be drawn: nim.py:" in done.stderr) == (0, True)
    show(page, tmp_path, done.stdout, "game?n=1")
    expect(page.locator(".warning")).to_contain_text(re.compile(r"only the moves.*nim.py:\d+"))
    expect(page.locator(".moves bdi")).to_have_text(cup.games[0].moves)
    show(page, tmp_path, kletka("report", cup.folder, "--trust").stdout, "game?n=1")
    expect(page.locator(".cell")).to_have_text("x")


def test_a_game_without_a_board_shows_its_view_as_text_and_a_fault(tmp_path, page):
    game = nim(tmp_path, "    def draw(", "    def unused(")
    game.write_text(game.read_text().replace("return str(state[0])", "return f'<b>{state[0]}'"))
    cup = played(tmp_path, game, {"a": "builtin:random", "bad": lambda view, moves: "9"})
    show(page, tmp_path, report_of(cup), "game?n=1&move=0")
    expect(page.locator(".grid pre")).to_have_text("<b>21")
    expect(page.get_by_role("alert")).to_contain_text("illegal move. bad: move 2: answered '9'")


def test_one_game_that_cannot_be_drawn_spoils_no_other(tmp_path, monkeypatch):
    method = "    def draw(self, state):\n        return Grid(['x' * (1 // (state[0] != 20))])\n"
    game = nim(tmp_path, "    def draw(", f"{method}\n    def unused(")
    cup = played(tmp_path, game, games=12)
    monkeypatch.setattr(drawing, "_MOVES_A_BATCH", 30)  # so that several processes draw
    drawn = ["frames" in replay for _, replay in sorted(replays_of(report_of(cup)).items())]
    assert drawn == [game.moves[0] != "1" for game in cup.games]
    assert set(drawn) == {True, False}


def test_frames_take_only_their_room_and_time(tmp_path, monkeypatch):
    cup = played(tmp_path, "reversi", games=8)
    with monkeypatch.context() as patch:
        for name, value in (("ROOM", 1), ("LEAST_SAMPLE", 1), ("_TEXT_A_PART", 1)):
            patch.setattr(replays, name, value)
        assert summary_of(report_of(cup))["replays"] == 1
    for name, words in (("FRAMES_LIMIT", "too large"), ("DRAWING_SECONDS", "too long")):
        monkeypatch.setattr(drawing, name, -1)
        assert words in replays_of(report_of(cup))[1]["undrawn"]["en"]


def page_of_game(cup, seat):
    with open_store(cup.folder) as store:
        return render_game(stored_viewer(store.settings), store.record(1), seat=seat)


def test_one_seats_page_has_none_of_the_opponents_cards_moves_or_output(tmp_path, page):
    def talker(view, moves):
        print(view.split()[1])
        return moves[0]

    cup = played(tmp_path, dice(tmp_path), {"a": talker, "b": talker})
    own, other = (output.split()[0] for output in cup.games[0].output)
    whole, text = (json.dumps(summary_of(page_of_game(cup, seat))) for seat in (None, 0))
    assert (f'"{other}"' in whole, own in text) == (True, True)
    assert not re.search(rf'[" n]{other}\b', text)
    replay = json.loads(text)["single"]["replay"]
    assert [move is None for move in replay["moves"]] == [seat == "1" for seat in replay["movers"]]
    show(page, tmp_path, page_of_game(cup, 0))
    expect(page.locator(".grid pre")).to_contain_text(f"card {own}")
    expect(page.locator(".output h2")).to_have_text(["What a printed"])


def test_one_seats_battleship_page_has_only_what_its_shots_found(tmp_path, page):
    (tmp_path / "mine.py").write_text(python_source())
    (tmp_path / "other.py").write_text(
        python_source(init=f"return {ROWS[::-1]}", move="print('secret'); assert n < 20, 'secret'")
    )
    cup = played(tmp_path, "battleship", [tmp_path / "mine.py", tmp_path / "other.py"])
    fleet, text = "".join(ROWS[::-1]), page_of_game(cup, 0)
    assert all(each in page_of_game(cup, None) for each in (fleet, "secret"))
    data = json.dumps(summary_of(text))
    assert (fleet in data, "secret" in data) == (False, False)
    marks = []
    for shown, hulls in ((page_of_game(cup, None), 20), (text, 10)):
        show(page, tmp_path, shown)
        expect(page.locator(".board .hull")).to_have_count(hulls)
        marks.append(
            page.locator(".miss, .hit, .sunk, .moves").evaluate_all(
                "all => all.map((each) => each.outerHTML)"
            )
        )
    assert marks[0] == marks[1]
    expect(page.get_by_role("alert")).to_have_text("Forfeit: crash. other")


@pytest.mark.parametrize(("game", "board"), [("reversi", ".grids"), ("gomoku", ".gomoku")])
def test_a_game_draws_itself_in_a_notebook(game, board, tmp_path, new_page):
    page, shown = new_page(), played(tmp_path, game, games=1).games[0]
    page.set_content(shown._repr_html_())
    frame = page.frame_locator("iframe")
    expect(frame.locator(board)).to_be_visible()
    button(frame, "Back a move").click()
    expect(frame.get_by_role("status")).to_contain_text(shown.moves[-2])
    expect(frame.get_by_role("link")).to_have_count(0)
