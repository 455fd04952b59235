"""The sequential test and repeated games."""

import json
from dataclasses import replace

import pytest

from kletka.arena.store import open_store, write_store
from tests.modules import python_source

IN_ORDER = "def makemove(position, seconds):\n    return sorted(position.legal_moves())[{}]\n"


@pytest.fixture
def gomoku(kletka, tmp_path):
    """Two bots without randomness, of which the first wins with either colour."""
    (tmp_path / "edge.py").write_text(IN_ORDER.format(0))
    (tmp_path / "spread.py").write_text(IN_ORDER.format("30 + 7 * len(position.moves)"))
    command = ("tournament", "gomoku", "edge.py", "spread.py", "--size=11", "--seed=1")
    return lambda *words: kletka(*command, *words, cwd=tmp_path)


def test_repeated_games_stop_the_test_at_the_same_game_whatever_the_jobs(gomoku):
    one, three = (gomoku("--sprt=0,200", "--json", f"--jobs={n}", f"--out={n}") for n in (1, 3))
    assert one.stdout == three.stdout
    test = json.loads(one.stdout)["sprt"]
    assert (test["accepted"], test["pairs"], test["repeats"]) == (None, [0, 0, 0, 0, 1], 10)
    assert "22 games" in three.stderr
    for words in (one.stderr, gomoku("--sprt=0,200", "--out=1").stdout):
        assert "stopped with no verdict" in words
        assert "--openings FILE" in words


def test_openings_give_a_verdict_until_they_run_out(gomoku, tmp_path):
    (tmp_path / "one.txt").write_text("f6\n")
    words = gomoku("--sprt=0,200", "--openings=one.txt", "--games=6").stdout
    assert "Not counted: 2 of the 3 pairs" in words
    assert "more openings" in words
    (tmp_path / "many.txt").write_text("".join(f"k{n}\n" for n in range(1, 11)))
    words = gomoku("--sprt=0,200", "--openings=many.txt").stdout
    assert "H1 accepted" in words
    assert "Not counted" not in words


def test_games_that_the_first_release_stored_past_the_repeats_are_kept(gomoku, tmp_path):
    gomoku("--sprt=0,200", "--out=cup")
    with write_store(tmp_path / "cup") as store:
        store.add([replace(store.record(n - 20), number=n) for n in range(23, 41)])
    assert "stopped with no verdict" in gomoku("--sprt=0,200", "--out=cup").stdout
    with open_store(tmp_path / "cup") as store:
        assert store.count() == 40


@pytest.mark.parametrize(
    ("game", "source"), [("gomoku", "def makemove("), ("battleship", python_source(init="1 / 0"))]
)
def test_forfeits_before_any_move_all_count(kletka, tmp_path, game, source):
    (tmp_path / "broken.py").write_text(source)
    (tmp_path / "sound.py").write_text(
        python_source() if game == "battleship" else IN_ORDER.format(0)
    )
    done = kletka(
        "tournament", game, "broken.py", "sound.py", "--sprt=-200,0", "--json", cwd=tmp_path
    )
    test = json.loads(done.stdout)["sprt"]
    assert (test["accepted"], test["repeats"]) == ("H0", 0)


def test_games_that_coincide_now_and_then_are_left_out_and_the_test_goes_on(kletka, tmp_path):
    # It gives up at one of three shots, so there are only nine different pairs.
    quitter = python_source(
        "import random", move="assert n < LAST", init="global LAST; LAST = random.randint(1, 3)"
    )
    (tmp_path / "quitter.py").write_text(quitter)
    (tmp_path / "sound.py").write_text(python_source())
    command = ("tournament", "battleship", "sound.py", "quitter.py", "--seed=1", "--json")
    test = json.loads(kletka(*command, "--sprt=0,300", cwd=tmp_path).stdout)["sprt"]
    assert (test["accepted"], test["pairs"]) == ("H1", [0, 0, 0, 0, 6])
    assert test["repeats"] > 0
