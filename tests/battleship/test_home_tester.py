"""The home tester of C++ modules decides, and says, what the referee does."""

import os
import subprocess
from contextlib import closing
from random import Random

import pytest

from kletka.game import seats
from kletka.game.launcher import build
from kletka.game.outcome import Record
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.home.cpp import cpp_tester
from kletka.games.battleship.home.opponents import OPPONENTS
from kletka.games.battleship.referee import referee
from kletka.games.battleship.viewer import VIEWER
from kletka.sandbox.process import Process
from kletka.tester.bots import failure
from kletka.translation import in_language
from tests.modules import FLEET

# Its fleet, its shots and its third shot's mishap come from the environment.
PUPPET = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <stdexcept>
typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;
char *next = getenv("SHOTS");
int shots;
volatile int zero;
int deep(int n) { volatile char pad[999]; pad[0] = 1; return n ? deep(n + 1) + pad[0] : 0; }
#define ON(deed) if (shots == 3 && !strcmp(getenv("DEED"), deed))
void init(tfield &field) {
  if (shots) abort();
  strcpy(field[0], getenv("FIELD"));
}
void makemove(char result, int m, tmove moves[], int &r, int &c) {
  fprintf(stderr, "move %c", result == ' ' ? '-' : result);
  for (int i = 0; i < m; i++) fprintf(stderr, " %d %d %c", moves[i].r, moves[i].c, moves[i].result);
  fprintf(stderr, "\n");
  shots++;
  ON("null") *(volatile int *)0 = 1;
  ON("divide") zero = 7 / zero;
  ON("abort") abort();
  ON("throw") throw std::runtime_error("oops");
  ON("recurse") deep(1);
  ON("exit") exit(0);
  ON("loop") for (;;) zero = 0;
  ON("return") return;
  r = strtol(next, &next, 10), c = strtol(next, &next, 10);
}
"""
IN_ORDER = [divmod(cell, 10) for cell in range(100)]


def built(folder, source):
    (folder / "tester.cpp").write_bytes(source)
    (folder / "mine.cpp").write_text(PUPPET)
    flags = ["-std=c++98", "-pedantic-errors", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["g++", *flags, "mine.cpp", "tester.cpp", "-o", "it's"], cwd=folder, check=True)
    return folder / "it's"


@pytest.fixture(scope="module")
def tester(tmp_path_factory):
    with in_language("ru"):  # which also tries its strings' escapes, and its columns
        return built(tmp_path_factory.mktemp("мои документы"), cpp_tester(0.5))


def run(tester, *words, field=FLEET, shots=IN_ORDER, deed=""):
    script = {"SHOTS": " ".join(f"{r} {c}" for r, c in shots), "DEED": deed}
    variables = os.environ | script | {"FIELD": os.fsdecode(field.encode("latin-1"))}
    command = [tester, *map(str, words)]
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=100)


class Puppet:
    def __init__(self, field, shots):
        spelled = "".join(f"%{ord(mark):02X}" for mark in field)
        self.replies, self.requests = iter([spelled, *(f"{r} {c}" for r, c in shots)]), []

    def ask(self, request):
        self.requests.append(request.decode())
        return next(self.replies).encode()


def refereed(seed, number, field, shots):
    game, name = Battleship(), list(OPPONENTS)[(number - 1) // 10]
    opponent, puppet = game.builtin(name), Puppet(field, shots)
    order = slice(None, None, 1 if number % 2 else -1)
    with closing(Process(build(opponent, game.hosting(opponent)))) as process:
        seeds = [(seed * 7919 + number * 2654435761) & 0x7FFFFFFF] * 2
        decision = referee([puppet, process][order], seeds)
    outcome = seats.outcome(decision, [(0, b"")] * 2)
    return Record(number, ("bot", f"builtin:{name}")[order], outcome), puppet.requests[1:]


def random_script(random):
    field, shots = list(FLEET), random.sample(IN_ORDER, 100)
    kind = random.choice(["legal", "legal", "shot", "shot", "marks", "marks", "rows", "stray"])
    if kind == "shot":
        shots[random.randrange(1, 60)] = random.choice([shots[0], (10, 3), (2, -1), (99999, 0)])
    for _ in range(random.randint(1, 3) * (kind == "marks")):
        field[random.randrange(100)] = random.choice(".#")
    if kind == "rows":
        field = [random.choice("###.") if cell // 10 % 4 == 0 else "." for cell in range(100)]
    if kind == "stray":
        field[random.randrange(100)] = random.choice("'\\\t\x01 o\x7f")
    return "".join(field), shots


def test_any_fleet_and_shots_fare_as_under_the_referee(tester):
    random, endings = Random(17), set()
    for _ in range(120):
        seed, number = random.getrandbits(31), random.randint(1, 30)
        field, shots = random_script(random)
        record, requests = refereed(seed, number, field, shots)
        done = run(tester, "--seed", seed, "--game", number, field=field, shots=shots)
        with in_language("ru"):
            drawn, failed = "\n".join(VIEWER.draw(record)), str(failure(record))
        shown, _, verdict = done.stdout.rstrip().rpartition("\n\n")
        assert shown == drawn
        assert done.stderr == "".join(requests)
        assert done.returncode == record.outcome.forfeit
        if done.returncode:
            assert verdict == failed
        else:
            assert verdict.rstrip(".").endswith(str(int(record.winner == "bot")))
        endings.add(record.outcome.reason)
    assert endings == {"sunk", "fleet", "move"}


def test_every_game_has_fresh_global_variables(tester):
    done = run(tester)
    assert done.returncode == 0
    assert done.stdout.count("ПРОЙДЕНО") == 3
    assert done.stderr.count("move -") == 31


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        ("null", "(Segmentation fault)"),
        ("divide", "(Floating point exception)"),
        ("abort", "(Aborted)"),
        ("throw", ": oops"),
        ("recurse", "стек"),
        ("exit", "exit"),
        ("loop", "0.5"),
        ("return", "makemove"),
    ],
)
def test_a_crash_is_explained_once_and_then_repeated_for_the_debugger(tester, deed, words):
    done = run(tester, deed=deed)
    assert done.returncode == 1
    (line,) = [line for line in done.stdout.splitlines() if "bot: выстрел 3" in line]
    assert words in line
    assert done.stderr.count("move -") == (1 if deed == "loop" else 2)


@pytest.mark.parametrize("words", ["--game", "--game 31", "--seed x", "--help"])
def test_a_wrong_option_is_refused(tester, words):
    assert run(tester, *words.split()).returncode == 2


def test_both_commands_print_it(kletka):
    for words in ("battleship export tester", "home-tester battleship cpp"):
        assert kletka(*words.split()).stdout.encode() == cpp_tester(10)
