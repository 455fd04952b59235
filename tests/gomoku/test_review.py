import json

from kletka.games.gomoku.review import Review
from kletka.gomoku import Position

SET_UP = "a1f1b1d4c1e5"  # on 7×7; d1 then makes a four that e1 blocks


def reviewed(moves, given=6, rule="freestyle", size=7, stop=lambda: False):
    review = Review(Position(moves, rule=rule, size=size), given, 0.1, stop)
    list(review.run())
    return review


def spelled(mistake):
    return mistake and (mistake.ply + 1, mistake.is_fatal, str(mistake.better))


def test_the_losing_move_is_the_last_that_let_the_winner_win():
    review = reviewed(f"{SET_UP}d1g3a7g5e1")
    assert list(map(spelled, review.mistakes())) == [
        (8, True, "e1"),
        (9, False, "e1"),
        (10, True, "e1"),
    ]
    assert spelled(review.losing_move()) == (10, True, "e1")


def test_moves_in_a_lost_position_are_no_mistakes():
    review = reviewed("h8a1i8a15j8o1g8f8k8", given=6, size=15)
    assert (review.mistakes(), review.losing_move()) == ([], None)
    assert {str(assessment.winner) for assessment in review.assessments.values()} == {"black"}


def test_a_forbidden_move_is_the_losing_one():
    review = reviewed("g8a1f8a15h7o1h6o15h8", given=8, rule="renju", size=15)
    assert spelled(review.losing_move())[:2] == (9, True)
    assert str(review.losing_move().better) != "h8"


def test_a_foul_that_white_let_stand_is_a_mistake_of_each_side_and_no_puzzle():
    review = reviewed("g8a1f8a15h7o1h6o15h8a8e8o8d8", given=8, rule="renju", size=15)
    found = [(each.ply + 1, each.mark, each.missed_a_foul) for each in review.mistakes()]
    assert found == [(9, "??", False), (10, "??", True)]
    assert review.losing_move().ply + 1 == 10
    assert not any(puzzle.is_over() for puzzle in review.puzzles())


def test_a_game_that_nobody_has_lost_or_a_stopped_review_blames_nobody():
    assert reviewed(f"{SET_UP}d1e1").losing_move() is None
    assert reviewed(f"{SET_UP}d1g3e1", stop=lambda: True).assessments == {}


def test_a_chance_is_blacks_and_is_0_or_1_only_when_proved():
    review = reviewed(f"{SET_UP}d1e1", given=0)
    assert sorted(review.assessments) == list(range(9))
    for assessment in review.assessments.values():
        assert assessment.is_proved or 0 < assessment.chance < 1
    # Black has two stones in the middle and white two in corners, whichever is to move.
    ahead = reviewed("h8a1i9o1", given=3, size=15)
    assert all(assessment.chance > 0.5 for assessment in ahead.assessments.values())


def test_the_command_prints_a_review_and_writes_missed_wins_as_puzzles(kletka, tmp_path):
    (game := tmp_path / "game.sgf").write_text(
        "(;GM[4]SZ[7]AB[ag][bg][cg]AW[fg][dd][ec];B[dg];W[ge];B[aa];W[gc];B[eg])"
    )
    puzzles = tmp_path / "puzzles.sgf"
    found = json.loads(kletka("gomoku", "review", game, "--time=0.05", "--json").stdout)
    assert [(m["move"], m["mark"], m["better"]) for m in found["moves"][1:4]] == [
        ("g3", "??", "e1"),
        ("a7", "?", "e1"),
        ("g5", "??", "e1"),
    ]
    assert (found["losing"], found["moves"][-1]["chance"]) == (4, 1)
    done = kletka("gomoku", "review", game, "--time=0.05", "--puzzles", puzzles)
    assert done.stdout.splitlines()[-1] == "The losing move: 4. g5"
    assert Position.parse(puzzles.read_text()) == Position(f"{SET_UP}d1g3", size=7)
    assert Position(*found["puzzles"], size=7) == Position(f"{SET_UP}d1g3", size=7)
    refused = kletka("gomoku", "review", game, "--puzzles", game)
    assert (refused.returncode, "has the games" in refused.stderr) == (2, True)
