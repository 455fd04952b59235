"""The Swap2 opening in tournaments. The stones are those of the protocol's own examples."""

import json
from pathlib import Path

import pytest

from kletka.errors import InputError
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Record
from kletka.games.gomoku import game
from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.report.time_limits import time_limits
from kletka.games.gomoku.viewer import VIEWER
from kletka.gomoku import Position
from tests.modules import detail_of

ROW, OTHER_ROW = "a1b1c1d1e1", "a3b3c3d3e3"
THREE, TWO = "7,7 8,7 9,9", "8,8 8,6"


def answering(*answers):
    """Settings for an engine that gives these answers to SWAP2BOARD."""
    return {
        "start": f"answers = {list(answers)}; say('OK')",
        "other": "is_swap2 = word == 'SWAP2BOARD' or word != 'INFO' and is_swap2",
        "move": "if is_swap2: cells = iter([cell, *cells]); cell = answers.pop(0)",
    }


@pytest.fixture
def swap2(engine, play):
    def game(first, second):
        one = engine(ROW, **answering(*first))
        return play(one, engine(OTHER_ROW, name="two", **answering(*second)), swap2=True)

    return game


def module(source):
    source = f"def makemove(position, seconds): return position.legal_moves()[0]\n{source}"
    return Bot("mod", Kind.PYTHON, source.encode(), "mod.py")


@pytest.mark.parametrize(
    ("first", "second", "moves", "opening", "black", "winner", "turns"),
    [
        ([THREE], ["SWAP"], "h8i8j10a1a3b1b3c1c3d1d3e1", 3, 1, 0, [6, 5]),
        ([THREE], ["8,8"], "h8i8j10i9a1a3b1b3c1c3d1d3e1", 3, 0, 0, [6, 5]),
        ([THREE, "swap"], [TWO], "h8i8j10i9i7a3a1b3b1c3c1d3d1e3", 5, 0, 1, [6, 6]),
        ([THREE, " 6, 8"], [TWO], "h8i8j10i9i7g9a3a1b3b1c3c1d3d1e3", 5, 1, 1, [6, 6]),
    ],
)
def test_each_choice_gives_the_colours_that_the_protocol_says(
    swap2, first, second, moves, opening, black, winner, turns
):
    outcome = swap2(first, second)
    played = Transcript.unpack(outcome.transcript)
    assert (played.position().pos(), played.opening, played.black) == (moves, opening, black)
    assert (outcome.result, outcome.reason) == (winner, "five")
    record = Record(1, ("one", "two"), outcome)
    assert VIEWER.as_json(record)["black"] == record.players[black]
    tree = read_record(VIEWER.as_sgf(record), None).tree
    assert tree.players[played.position().winner()] == record.winner
    assert tree.root.properties["RE"] == ["BW"[played.position().winner()] + "+"]
    assert time_limits({"time": 10, "increment": 1}, [record]) == [[10 + n for n in turns]]


def test_engines_are_sent_the_protocols_own_example(swap2):
    one, two = swap2([THREE, "6,8"], [TWO]).output
    assert b"SWAP2BOARD\nDONE\n" in one
    assert b"SWAP2BOARD\n7,7\n8,7\n9,9\nDONE\n" in two
    assert b"SWAP2BOARD\n7,7\n8,7\n9,9\n8,8\n8,6\nDONE\n" in one
    assert b"\nBOARD\n7,7,1\n8,7,2\n9,9,1\n8,8,2\n8,6,1\n6,8,2\nDONE\n" in two


@pytest.mark.parametrize(
    ("first", "second", "loser", "detail"),
    [
        (["SWAP"], [], 0, "move 1: Swap2 begins with three stones, not 0"),
        (["7,7 8,8 7,7"], [], 0, "h8 is already taken, by move 1"),
        ([THREE], ["1,1 2,2 3,3"], 1, "move 4: after three stones"),
        ([THREE], ["1,1 15,0"], 1, "15,0 is off the board"),
        ([THREE, "1,1 2,2"], [TWO], 0, "move 6: after five stones"),
    ],
)
def test_a_wrong_answer_loses_for_the_engine_that_gave_it(swap2, first, second, loser, detail):
    outcome = swap2(first, second)
    assert (outcome.result, outcome.reason) == (1 - loser, "move")
    assert detail in detail_of(outcome)


def test_a_fault_after_a_swap_is_blamed_on_its_seat(engine, play):
    one = engine("h8", **answering(THREE))
    outcome = play(one, engine(OTHER_ROW, name="two", **answering("SWAP")), swap2=True)
    assert [bool(fault) for fault in outcome.faults] == [True, False]


def test_a_module_may_answer_or_be_asked_for_ordinary_moves(play):
    chooser = module("def swap2(position, seconds): return [] if position.moves else ['h8'] * 4")
    played = Transcript.unpack(play(module(""), chooser, swap2=True).transcript)
    assert (played.position(3).pos(), played.black) == ("a1a2a3", 1)
    assert played.position().is_over()
    assert "not a list of up to three cells" in detail_of(play(chooser, module(""), swap2=True))


def test_a_tournament_is_played_stored_and_checked(kletka, tmp_path):
    starter = Path(game.__file__).with_name("starters") / "starter.cpp"
    options = ["--swap2", "--size=9", "--move-time=0.05", "--tolerance=20"]
    command = ["tournament", "gomoku", "builtin:level1", starter, *options, "--out", tmp_path]
    assert kletka(*command).returncode == 0
    games = list(map(json.loads, kletka("games", tmp_path).stdout.splitlines()))
    assert len(games) == 2
    for each in games:
        winner = Position(each["moves"], size=9).winner()
        assert each["faults"] == [None, None]
        assert winner is None or (each["winner"] == each["black"]) == (str(winner) == "black")
    command.remove("--swap2")
    assert "--swap2 was" in kletka(*command).stderr


def test_the_setting_shows_only_when_it_is_on(tmp_path):
    plain, swapping = (game.GAME.configured(values) for values in ({}, {"swap2": True}))
    assert swapping.settings() == plain.settings() | {"swap2": True} != plain.settings()
    assert ["SWAP2BOARD" in each.statement("ru") for each in (plain, swapping)] == [False, True]
    (tmp_path / "openings").write_text("h8")
    with pytest.raises(InputError, match="leave out --openings"):
        game.GAME.configured({"swap2": True, "openings": str(tmp_path / "openings")})
