from kletka.games.gomoku.play.review import Review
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
    assert {str(verdict.winner) for verdict in review.verdicts.values()} == {"black"}


def test_a_forbidden_move_is_the_losing_one():
    review = reviewed("g8a1f8a15h7o1h6o15h8", given=8, rule="renju", size=15)
    assert spelled(review.losing_move())[:2] == (9, True)
    assert str(review.losing_move().better) != "h8"


def test_a_game_that_nobody_has_lost_or_a_stopped_review_blames_nobody():
    assert reviewed(f"{SET_UP}d1e1").losing_move() is None
    assert reviewed(f"{SET_UP}d1g3e1", stop=lambda: True).verdicts == {}
