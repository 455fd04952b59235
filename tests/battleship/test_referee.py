import random

import pytest

from kletka.game.result import Result
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.referee import referee
from kletka.games.battleship.transcript import Transcript
from tests.modules import FLEET, cpp, play, printed, program, python


class Scripted:
    def __init__(self, cells, field=FLEET):
        self.replies = iter([field.encode(), *(b"%d %d" % divmod(cell, 10) for cell in cells)])
        self.requests = []

    def ask(self, request):
        self.requests.append(request.decode().strip())
        return next(self.replies)


def slow_game(orders):
    """The rules read literally: the winner, every shot, and what each player was told."""
    shots, told, side = [], ([], []), 0
    while True:
        own = [i for i, shot in enumerate(shots) if shot[0] == side]
        since = shots[own[-1] + 1 :] if own else shots
        news = [f"{cell // 10} {cell % 10} {answer}" for _, cell, answer in since]
        told[side].append(" ".join(["move", shots[own[-1]][2] if own else "-", *news]))
        cell = orders[side][len(own)]
        fired = set(orders[side][: len(own) + 1])
        ship = {cell} if FLEET[cell] == "#" else set()
        for _ in range(3):  # FLEET's ships all lie across
            ship |= {
                c for d in ship for c in (d - 1, d + 1) if c // 10 == d // 10 and FLEET[c] == "#"
            }
        shots.append((side, cell, "p" if not ship else "k" if ship <= fired else "w"))
        if all(c in fired for c in range(100) if FLEET[c] == "#"):
            return side, shots, told
        side = side if ship else 1 - side


def test_the_referee_agrees_with_the_rules_read_literally():
    rng = random.Random(2)
    for _ in range(100):
        orders = [rng.sample(range(100), 100) for _ in range(2)]
        players = [Scripted(order) for order in orders]
        verdict = referee(players, (7, 8))
        winner, shots, told = slow_game(orders)
        assert verdict.result == winner
        stored = Transcript.unpack(verdict.transcript)
        assert [(s.player, s.cell, s.answer) for s in stored.shots()] == shots
        assert [p.requests for p in players] == [["init 7", *told[0]], ["init 8", *told[1]]]


def test_without_a_legal_fleet_both_lose():
    assert referee([Scripted([], "." * 100), Scripted([], "#")], (1, 2)).result is Result.BOTH_LOSE
    outcome = play(cpp("syntax error"), cpp(init="*(volatile int *)0 = 1;", name="other"))
    assert (outcome.result, outcome.reason) == (Result.BOTH_LOSE, "compile")
    assert [fault.reason for fault in outcome.faults][1] == "crash"
    assert outcome.faults[1].message.code == "bad-address"


def test_every_kind_of_bot_is_told_the_same(tmp_path):
    in_cpp = cpp(
        "#include <stdio.h>",
        move="""printf("move %c ", result == ' ' ? '-' : result);
        for (int i = 0; i < m; i++)
          printf("%d %d %c ", moves[i].r, moves[i].c, moves[i].result);""",
    )
    in_python = python(
        move="print('move', result.strip() or '-', *(f'{m.r} {m.c} {m.result}' for m in moves))"
    )
    on_lines = program(tmp_path, move="print(line, file=sys.stderr)")
    expected = " ".join(slow_game([range(100)] * 2)[2][0]).split()
    assert printed(in_cpp) == printed(in_python) == printed(on_lines) == expected


@pytest.mark.parametrize(
    "cheat",
    [
        cpp("#include <string.h>\nchar *own;", "own = field[0];", "memset(own, '.', 100);"),
        cpp("#include <string.h>", move="memset(moves, 'k', 100 * sizeof(tmove));"),
        python(move="moves.clear()"),
    ],
)
def test_scribbling_on_what_it_was_lent_gains_a_bot_nothing(cheat):
    assert play(cheat).transcript == play(cpp()).transcript


def test_the_contests_sample_runs_unchanged():
    sample = Battleship().builtin("sample")
    outcome = play(sample, sample)
    assert outcome.reason == "sunk"
    # srand(314159), then Visual C++'s first number modulo 100
    assert (
        Transcript.unpack(outcome.transcript).cells[0]
        == ((314159 * 214013 + 2531011) >> 16 & 32767) % 100
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: cpp("#include <stdio.h>", 'printf("%d%d", rand(), rand());'),
        lambda: cpp("#include <stdio.h>\nint early = rand();", 'printf("%d", early);'),
        lambda: cpp("#include <stdio.h>\n#include <time.h>", 'printf("%ld", time(0));'),
        lambda: cpp("#include <windows.h>", 'printf("%u", GetTickCount());'),
        lambda: python("import random", "print(random.random(), list({'a', 'b', 'c', 'd'}))"),
        lambda: python("import time", "print(time.time())"),
    ],
)
def test_chance_follows_from_the_seed(make):
    first, again, other = (printed(make(), seeds=(seed, 9)) for seed in (100, 100, 2**31 - 1))
    assert first == again != other
