import random
from collections import Counter
from functools import reduce

from kletka.game import Result
from kletka.games.milton_bradley import MiltonBradley

GAME = MiltonBradley(size=4, ships="3-2")
FLEETS = ["a1 across", "b2 down", "b1 down", "d3 across"]


def after(*moves, game=GAME):
    return reduce(game.after, moves, game.start(random.Random()))


def lines(diagram):
    return "\n".join(line.strip() for line in diagram.strip().splitlines())


def test_the_published_fleet_is_placed_in_turn_on_a_sea_of_ten_by_ten():
    game, tasks = MiltonBradley(), []
    state = after(game=game)
    assert len(game.moves(state)) == 120
    for _ in range(11):
        tasks.append(" ".join(game.view(state, game.turn(state)).splitlines()[:2]))
        state = game.after(state, game.moves(state)[0])
    placing = [f"{p} place {ship}" for ship in ("A 5", "B 4", "C 3", "D 3", "E 2") for p in "01"]
    assert tasks == [*placing, "0 shoot"]
    assert game.moves(state)[::99] == ["a1", "j10"]


def test_ships_may_touch_but_not_overlap_or_leave_the_sea():
    moves = set(GAME.moves(after(*FLEETS[:2])))
    assert {"b1 across", "a4 down"} <= moves
    assert not {"a3 across", "a3 down", "b4 across", "d1 down"} & moves


def test_a_hit_names_its_ship_and_a_sinking_is_announced():
    state = after(*FLEETS, "d3", "a2", "d4", "d4", "b2", "b1", "a1")
    assert GAME.view(state, 0) == lines("""
        0
        shoot
        AaA. o...
        b... .a..
        B... ....
        ...o ..bb
        sunk B""")
    assert GAME.view(state, 1) == lines("""
        1
        shoot
        o... .a..
        .a.. b...
        .A.. ....
        .Abb ...o
        sunk""")


def test_a_hit_gives_no_second_shot_and_no_cell_is_fired_at_twice():
    assert GAME.turn(after(*FLEETS, "d3")) == 1
    assert len(moves := GAME.moves(after(*FLEETS, "d3", "a1"))) == 15
    assert "d3" not in moves


def test_whoever_sinks_the_last_ship_wins():
    shots = ["b2", "a1", "c2", "a2", "d2", "a3", "d3", "b1"]
    assert GAME.result(after(*FLEETS, *shots)) is None
    assert GAME.result(after(*FLEETS, *shots, "d4")) is Result.FIRST_WINS
    assert GAME.result(after(*FLEETS, *shots, "a1", "c1")) is Result.SECOND_WINS


def test_nothing_that_a_player_is_shown_depends_on_ships_that_are_not_hit():
    one = [*FLEETS, "c2", "a1", "a1", "d4"]
    other = ["a1 across", "c2 across", "b1 down", "a3 down", *one[4:]]
    for count in range(len(one) + 1):
        states = after(*one[:count]), after(*other[:count])
        assert GAME.view(states[0], 0) == GAME.view(states[1], 0)
        assert GAME.draw(states[0], 0) == GAME.draw(states[1], 0)
        assert count % 2 or GAME.moves(states[0]) == GAME.moves(states[1])
    assert GAME.draw(states[0]) != GAME.draw(states[1])


def test_parse_guesses_evenly_among_the_fleets_that_fit():
    view = lines("""
        0
        shoot
        AAAo oooo
        Booo .a.o
        Booo ...o
        .ooo o.oo
        sunk""")
    random.seed(1)
    guesses = Counter(GAME.parse(view)[0][1] for _ in range(1000))
    assert {" ".join(GAME.rows(sea)[1:]) for sea in guesses} == {
        "AaAo BB.o o.oo",
        "AaAo .BBo o.oo",
        "AaAo .B.o oBoo",
        "Ba.o BA.o oAoo",
        ".aBo .ABo oAoo",
    }
    assert 160 < min(guesses.values()) <= max(guesses.values()) < 240


def test_the_board_tells_hits_from_sunk_ships_and_marks_the_last_shot():
    own, other = GAME.draw(after(*FLEETS, "d3", "a2", "d4", "d4", "b2"), player=1)
    assert (own.rows, own.caption, own.marked) == (["....", ".A..", ".#..", ".#bb"], "A3", [(1, 1)])
    assert (other.rows, other.caption) == ([".A..", "....", "....", "...•"], "A3 B2")
