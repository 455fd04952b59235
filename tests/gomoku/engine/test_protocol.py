import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from kletka.gomoku import Cell, Position
from tests.gomoku.engine.managers import COMMAND, said, talk

OWN_FOUR = "3,7,1; 2,7,2; 4,7,1; 0,0,2; 5,7,1; 0,2,2; 6,7,1; 0,4,2"


def test_a_game_begins_in_the_centre_and_restart_clears_the_board():
    assert talk("START 20; BEGIN; RESTART; BEGIN; RECTSTART 9,9; BEGIN") == [
        "OK", "10,10", "OK", "10,10", "OK", "4,4",
    ]  # fmt: skip


def test_board_sets_a_whole_new_position_in_any_order():
    backwards = ";".join(reversed(OWN_FOUR.split(";")))
    assert talk(f"START 15; BEGIN; BOARD; {backwards}; DONE")[-1] == "7,7"


def test_x_comes_before_y_and_a_four_is_blocked():
    board = "BOARD; 1,9,2; 0,9,1; 2,9,2; 3,9,2; 4,9,2; DONE"
    assert talk(f"START 15; {board}") == ["OK", "5,9"]


def test_play_and_takeback_edit_the_position():
    script = (
        "START 15; PLAY 3,7; PLAY 4,7; PLAY 5,7; PLAY 6,7; TURN 2,7; TAKEBACK 7,7; TAKEBACK 2,7"
    )
    assert talk(f"{script}; TURN 7,7")[-5:] == ["6,7", "7,7", "OK", "OK", "2,7"]


@pytest.mark.parametrize(("rule", "is_black", "forks"), [(0, 1, True), (4, 1, False), (4, 0, True)])
def test_only_black_in_renju_avoids_a_double_four(rule, is_black, forks):
    own = ["4,7,1", "5,7,1", "6,7,1", "7,4,1", "7,5,1", "7,6,1"]
    others = ["3,7,2", "7,3,2", "0,0,2", "14,0,2", "0,14,2", "14,14,2", "14,9,2"][: 7 - is_black]
    board = ";".join(own + others)
    assert (talk(f"START 15; INFO rule {rule}; BOARD; {board}; DONE")[-1] == "7,7") == forks


def test_against_two_open_threes_it_still_blocks_one():
    board = ";".join(f"{x},{y},2" for x in (1, 2, 3) for y in (1, 13))
    assert talk(f"START 15; BOARD; {board}; DONE")[-1] in ("4,1", "4,13")


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("START 23", "from 5 to 22"),
        ("START", "expected SIZE"),
        ("RECTSTART 30,20", "square"),
        ("TURN 15,0", "off the board"),
        ("TURN -1,0", "off the board"),
        ("TURN h8", "expected X,Y, not 'h8'"),
        ("TURN 7,7", "7,7 is already taken"),
        ("TAKEBACK 1,1", "no stone on 1,1"),
        ("BOARD; 1,1; 2,2,1; DONE", "expected X,Y,FIELD"),
        ("BOARD; 1,1,1; 1,1,2; DONE", "already taken"),
        ("BOARD; 1,1,3; DONE", "1 or 2"),
        ("SWAP2BOARD; 1,1; DONE", "0, 3 or 5"),
        ("INFO rule 8; TURN 1,1; INFO rule 0", "rule must be"),
        ("INFO max_memory 1000; TURN 1,1; INFO max_memory 0", "max_memory must be at least"),
    ],
)
def test_an_error_is_one_line_and_changes_nothing(script, complaint):
    _, _, error, *rest = talk(f"START 15; BEGIN; {script}; TAKEBACK 7,7; BEGIN")
    assert error.startswith("ERROR ")
    assert complaint in error
    assert rest == ["OK", "7,7"]


@pytest.mark.parametrize("script", ["BEGIN", "TURN 1,1", "RESTART", "BOARD; DONE"])
def test_start_must_come_first(script):
    assert talk(script) == ["ERROR START must come first"]


def test_a_full_board_is_an_error():
    board = ";".join(f"{x},{y},{1 + (x // 2 + y) % 2}" for x in range(5) for y in range(5))
    assert talk(f"START 5; BOARD; {board}; DONE")[-1] == "ERROR the board is full"


def test_info_is_silent_the_unknown_is_named_and_end_ends():
    script = (
        "INFO; INFO folder /a b; INFO evaluate 1,2; INFO rule x; YXDRAW; YXSTOP; ABOUT; END; ABOUT"
    )
    unknown, about = talk(script)
    assert unknown == "UNKNOWN command 'YXDRAW'"
    assert about == f'name="kletka", version="{version("kletka")}"'


@pytest.mark.parametrize(
    "left",
    ["INFO time_left -5", "INFO timeout_match 1", "INFO time_left 0; INFO timeout_match 9000"],
)
def test_with_no_time_left_it_moves_without_searching(left):
    assert said(f"START 15; {left}; TURN 7,7")[1].startswith("MESSAGE depth 0 ")


def test_the_command_reads_untidy_input_and_imports_no_numpy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--level", "2"],
        input=b"\xef\xbb\xbfstart\t15\r\n\r\n\xff\r\n Board\r\n 1 , 9 , 2 \r\ndone\rBOARD\n",
        capture_output=True,
        timeout=60,
    )
    pattern = rb"OK\nUNKNOWN .*\nMESSAGE depth 1 score -?\d+ nodes \d+ time \d+\n\d+,\d+\n"
    assert re.fullmatch(pattern, done.stdout)
    assert done.returncode == 0
    assert b"numpy" not in done.stderr


def test_missing_weights_are_bad_usage():
    done = subprocess.run([*COMMAND, "--weights", "absent"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "pbrain-kletka: absent: No such file or directory\n",
    )


@pytest.mark.parametrize(("rule", "code"), [("freestyle", 0), ("standard", 1), ("renju", 4)])
def test_a_live_game_on_threads_stays_legal_and_within_its_memory(rule, code):
    memory = 40 << 20
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, **pipes) as engine:
        print(f"START 22\nINFO rule {code}\nINFO max_memory {memory}", file=engine.stdin)
        print("INFO thread_num 64\nINFO max_depth 7", file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "OK\n"
        position = Position.parse("b2d4e1", rule=rule, size=22)
        while not position.is_over() and len(position.moves) < 30:
            turn = position.turn
            stones = [f"{x},{y},{1 + (i + turn) % 2}" for i, (x, y) in enumerate(position.moves)]
            print("BOARD", *stones, "DONE", sep="\n", file=engine.stdin, flush=True)
            assert engine.stdout.readline().startswith("MESSAGE ")
            move = Cell(*map(int, engine.stdout.readline().split(",")))
            assert move in position.legal_moves()
            position.push(move)
        status = Path(f"/proc/{engine.pid}/status").read_text()
        assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 < memory
