import json
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from kletka.errors import InputError
from kletka.games.gomoku import analysis as module
from kletka.gomoku import Cell, Loss, Position, Unknown, Win, analyse, solve
from tests.gomoku.engine.managers import cpu_ticks
from tests.gomoku.positions import DEEP, RULES, scattered

QUIET = "e9c10b12e8b8f12f10"
FOREVER = 1e6


def to_depth(position, depth, **options):
    """Every analysis on the way, however slow the machine."""
    seen = []

    def stop():
        return bool(seen) and seen[-1].depth >= depth

    last = analyse(position, time=FOREVER, progress=seen.append, stop=stop, **options)
    assert last == seen[-1]
    return seen


def after(position, line):
    position = position.copy()
    for move in line:
        assert move is None or move in position.legal_moves()
        position.push(move)
    return position


def test_a_quiet_position_gets_estimates_best_first_and_deeper_as_it_runs():
    position = Position.parse(QUIET)
    seen = to_depth(position, 6, lines=4)
    assert [each.depth for each in seen] == sorted(each.depth for each in seen)
    assert seen[0].depth == 1
    for each in seen:
        chances = [line.chance for line in each.lines]
        assert len({line.move for line in each.lines}) == 4
        assert chances == sorted(chances, reverse=True)
        assert all(0 < line.chance < 1 and not line.proved for line in each.lines)
    assert len(seen[-1].lines[0].line) > 2
    assert position == Position.parse(QUIET)


def test_a_win_by_threes_is_proved_and_its_line_ends_in_five():
    position = Position.parse(DEEP)
    (best,) = analyse(position, lines=1, time=FOREVER).lines
    assert (best.chance, best.proved) == (1, True)
    assert after(position, best.line).winner() is position.turn


def test_a_win_that_only_the_engine_sees_is_an_estimate(monkeypatch):
    monkeypatch.setattr(module, "solve", lambda *_, **__: Unknown(0))
    best = to_depth(Position.parse("h8a1i8a15j8o1"), 2)[-1].lines[0]
    assert (best.chance, best.proved) == (0.999, False)


@pytest.mark.parametrize("rule", RULES)
def test_every_line_is_legal_and_every_proved_one_agrees_with_the_exact_search(rule):
    rng, ends = Random(rule), set()
    for _ in range(25):
        position = scattered(rng, rule, 9, black=0.16, white=0.16)
        for line in analyse(position, time=0.05).lines:
            end = after(position, line.line)
            assert line.proved == (line.chance in (0, 1)) or line.chance == 0.5
            if line.proved and line.chance != 0.5:
                ends.add(line.chance)
                assert (end.winner() is position.turn) == line.chance
                if 1 < len(line.line) <= 7:
                    result = solve(after(position, line.line[:1]), plies=len(line.line) - 1)
                    assert isinstance(result, Loss if line.chance else Win)
    assert ends == {0, 1}


def test_the_block_of_a_four_is_the_only_line_and_is_searched():
    last = to_depth(Position.parse("h8g8i8h9j8i9k8"), 4)[-1]
    assert [line.move for line in last.lines] == [Cell.parse("l8")]
    assert last.lines[0].chance != 0.5


def test_a_small_board_ends_in_a_proved_draw():
    position = Position("c3 b2 b3 d3 c2 c4 d1 e2 a4 b5 d4 a1 e5 e1 a5", size=5)
    assert {(line.chance, line.proved) for line in analyse(position, time=FOREVER).lines} == {
        (0.5, True)
    }


def test_the_empty_board_is_good_for_black():
    lines = to_depth(Position(), 3)[-1].lines
    assert (len(lines), lines[0].chance > 0.6) == (3, True)


def test_an_error_in_stop_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        analyse(Position.parse(QUIET), time=FOREVER, stop=lambda: 1 / 0, threads=2)


@pytest.mark.parametrize(
    ("moves", "options", "complaint"),
    [
        ("h8a1i8a2j8a3k8a4l8", {}, "already over"),
        ("h8", {"lines": 0}, "lines must be"),
        ("h8", {"time": 0}, "time must be"),
        ("h8", {"threads": 0}, "threads must be"),
    ],
)
def test_bad_input_is_named(moves, options, complaint):
    with pytest.raises(InputError, match=complaint):
        analyse(Position(moves), **options)


def test_the_command_answers_each_position_in_json(kletka):
    done = kletka(
        "gomoku", "analyse", "--time", 0.2, "--lines", 2, "--json", stdin=f"{QUIET}\nh8h8\n"
    )
    answer = json.loads(done.stdout)
    assert (answer["position"], len(answer["lines"]), done.returncode) == (QUIET, 2, 2)
    for line in answer["lines"]:
        assert (line["line"][0], line["proved"]) == (line["move"], False)
        assert 0 < line["chance"] < 1


def test_the_command_says_what_is_proved(kletka):
    lines = kletka("gomoku", "analyse", "h8g8i8a1j8a2k8a3", "--time", 60).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [["proved", "win", "l8"]]


def test_ctrl_c_prints_what_is_found():
    command = [sys.executable, "-m", "kletka", "gomoku", "analyse", "--time", "1000"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        print("h8g8i8a1j8a2k8a3", QUIET, sep="\n", file=process.stdin, flush=True)
        assert "proved win" in process.stdout.readline() + process.stdout.readline()
        start = cpu_ticks(process)
        while cpu_ticks(process) < start + 10:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0].count("%") == 3
    assert process.returncode == 130
