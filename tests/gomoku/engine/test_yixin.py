"""The commands come as Yixin-Board's main.c sends them, and are read as it reads them."""

import re
import time

import pytest

from tests.gomoku.engine.managers import cpu_ticks, live, said, talk

HELLO = "info show_detail 3; yxshowinfo; START 15; INFO max_node -1; INFO hash_size 65536"
QUIET = "start 15; yxboard; 8,4,2; 9,2,1; 11,1,2; 7,4,1; 7,1,2; 11,5,1; 9,5,2; done"
TWO_THREES = "7,5,1; 0,0,2; 7,6,1; 0,2,2; 8,7,1; 0,4,2; 9,7,1; 0,6,2"


def shown(lines):
    """The tags that stand on the board at the end, by rank."""
    tags, tag = {}, {}
    for key, _, value in (line[5:].partition(" ") for line in lines if line.startswith("INFO ")):
        if (key, value) == ("PV", "DONE"):
            tags[int(tag["PV"])] = dict(tag)
        tag[key] = value
    return [tags[rank] for rank in sorted(tags)]


def test_the_greeting_gives_the_limits_of_its_settings():
    threads, size, ok = said(HELLO)
    assert re.fullmatch(r"MESSAGE INFO MAX_THREAD_NUM [1-9]\d*", threads)
    assert (size, ok) == ("MESSAGE INFO MAX_HASH_SIZE 20", "OK")


def test_nbest_tags_so_many_moves_and_plays_the_best():
    lines = said(f"{HELLO}; INFO max_depth 4; info nbestsym 0; {QUIET}; yxnbest 3")
    tags = shown(lines)
    moves = [tag["BESTLINE"].split()[0] for tag in tags]
    chances = [float(tag["WINRATE"]) for tag in tags]
    assert {(tag["NUMPV"], tag["DEPTH"]) for tag in tags} == {("3", "4")}
    assert (len(set(moves)), lines[-1]) == (3, moves[0])
    assert 1 > chances[0] >= chances[1] >= chances[2] > 0
    assert f"MESSAGE REALTIME BEST {moves[0]}" in lines


def test_a_win_is_tagged_with_its_plies_and_named_as_the_board_is_labelled():
    lines = said(
        f"{HELLO}; board; 14,1,1; 0,0,2; 14,2,1; 0,2,2; 14,3,1; 0,4,2; 14,4,1; 14,5,2; done"
    )
    assert (shown(lines)[0]["EVAL"], lines[-1]) == ("+M1", "14,0")
    assert any(line.endswith(" line a1") for line in lines)


def test_searchdefend_tags_every_defence():
    three = "yxboard; 7,6,2; 0,0,1; 7,7,2; 0,2,1; 7,8,2; done"
    tags = shown(said(f"{HELLO}; INFO max_depth 2; {three}; yxsearchdefend"))
    assert {tag["BESTLINE"].split()[0] for tag in tags} == {"7,5", "7,9"}


def test_a_blocked_move_is_left_out_until_it_is_freed():
    ask = f"{QUIET}; yxhashclear; yxnbest 1"
    best = talk(f"{HELLO}; INFO max_depth 2; {ask}")[-1]
    block = f"{HELLO}; INFO max_depth 2; yxblock; {best}; done"
    assert talk(f"{block}; {ask}")[-1] != best
    assert talk(f"{block}; yxblockundo; {best}; done; {ask}")[-1] == best
    assert talk(f"{block}; yxblockreset; {ask}")[-1] == best


@pytest.mark.parametrize(("rule", "answer"), [(2, "FORBID 0707."), (0, "FORBID .")])
def test_its_rule_2_is_renju_and_fouls_are_listed(rule, answer):
    script = f"{HELLO}; INFO rule {rule}; yxboard; {TWO_THREES}; done; yxshowforbid"
    assert said(script)[-1] == answer


def test_after_its_own_move_as_white_the_fouls_are_still_blacks():
    # Black's four on the top row leaves white one move.
    four = "14,0,2; 0,14,1; 14,1,2; 2,14,1; 14,2,2; 4,14,1; 14,3,2"
    threes = "7,5,2; 0,0,1; 7,6,2; 0,2,1; 8,7,2; 0,4,1; 9,7,2; 0,6,1"
    script = f"{HELLO}; INFO rule 2; board; {threes}; {four}; done; yxshowforbid"
    assert said(script)[-2:] == ["14,4", "FORBID 0707."]


def test_a_turn_after_balancing_stones_goes_on_from_them():
    ask = f"{HELLO}; INFO max_node 2000; INFO seed 1; {QUIET}; yxbalancetwo 0"
    first, second = said(ask)[-1].split()
    assert said(f"{ask}; turn {second}")[-1] == f"ERROR {second} is already taken"
    board = QUIET.replace("yxboard", "board").replace("done", f"{first},1; {second},2; 0,0,1; done")
    turn, whole = (said(f"{ask}; yxhashclear; {last}")[-1] for last in ("turn 0,0", board))
    assert turn == whole


def test_to_other_managers_rule_2_is_not_renju():
    assert talk("START 15; INFO rule 2; BEGIN")[-1].startswith("ERROR the rule")


def test_its_start_before_each_search_keeps_the_clock():
    script = f"{HELLO}; INFO timeout_match 900000; INFO time_left 0; start 15; board; 7,7,2; done"
    assert said(script)[-2].startswith("MESSAGE depth 0 ")


def test_a_question_to_the_database_is_passed_over():
    assert said("START 15; yxquerydatabaseallt; 7,7; done") == ["OK"]


@pytest.mark.parametrize(("word", "stones"), [("one", 1), ("two", 2)])
def test_balance_adds_stones(word, stones):
    assert len(set(talk(f"START 15; {QUIET}; yxbalance{word} 0")[-1].split())) == stones


@pytest.mark.parametrize("stop", ["yxstop", "STOP"])
def test_a_stop_ends_a_search_of_half_an_hour_and_only_that_one(stop):
    with live() as engine:
        engine.send(f"{HELLO}; INFO timeout_turn 2000000; {QUIET}; yxnbest 2")
        engine.until(lambda line: line.startswith("INFO DEPTH 3"))
        engine.send(stop)
        engine.move()
        engine.send(f"INFO max_depth 9; yxhashclear; {QUIET}; yxnbest 1")
        summary = engine.until(lambda line: re.fullmatch(r"MESSAGE depth .* time \d+\n", line))
        assert summary.startswith("MESSAGE depth 9 ")


def test_it_ponders_through_the_boards_questions_until_the_next_move_and_still_ends():
    with live("--force-utf8") as engine:
        engine.send("START 15; INFO pondering 1; INFO timeout_turn 50; BOARD; 1,1,2; DONE")
        engine.move()
        engine.send("yxquerydatabaseallt; 1,1; done; yxshowforbid")
        engine.until(lambda line: line.startswith("FORBID"))
        before, deadline = cpu_ticks(engine.process), time.monotonic() + 60
        while cpu_ticks(engine.process) < before + 20:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        engine.send("TURN 14,14")
        engine.move()
        engine.send("END")
        assert engine.process.wait(60) == 0
