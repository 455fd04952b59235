"""A bot's fault costs that bot the game, for the right reason."""

import pytest

from kletka.game.bots import Bot, Kind
from kletka.game.result import Result
from kletka.sandbox import policy
from tests.modules import command, cpp, detail_of, play, printed, program, python

C = "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n#include <signal.h>"
MODULES = {
    "typo": (cpp(move="oops;"), "compile", "bot.cpp:10:3: error: 'oops' was not declared"),
    "no makemove": (Bot("bot", Kind.CPP, b"void init(char (&f)[10][10]) {}"), "compile", "must define"),
    "unlinked": (cpp("void missing();", "missing();"), "compile", "undefined reference"),
    "too long": (cpp("//" + "x" * 41_000), "compile", "40 KB"),
    "binary": (Bot("bot", Kind.CPP, b"\x7fELF\0\0\1"), "compile", "not plain text"),
    "touching": (cpp(init="field[1][8] = '#';"), "fleet", "a7 touches b8"),
    "odd byte": (cpp(init="field[1][8] = '\\n';"), "fleet", r"b8 holds '\n'"),
    "off field": (cpp(after="if (n == 3) r = 10;"), "move", "shot 3 is off the field: row 10"),
    "negative": (cpp(after="c = -1;"), "move", "column -1"),
    "repeat": (cpp(after="if (n == 17) r = 0, c = 2;"), "move", "shot 17 repeats a2 (first fired as shot 3)"),
    "no shot": (cpp(move="if (n == 5) return;"), "move", "shot 6 is missing"),
    "null": (cpp(move="*(volatile int *)0 = 1;"), "crash", "bad address"),
    "early": (cpp("int early = *(volatile int *)0;"), "crash", "bad address"),
    "divides": (cpp(after="r = 100 / m;"), "crash", "divided by zero"),
    "raise": (cpp(C, move="raise(SIGSEGV);"), "crash", "bad address"),
    "suicide": (cpp(C, move="raise(SIGKILL);"), "violation", "signal"),
    "stop": (cpp(C, move="raise(SIGSTOP);"), "time", "slept"),
    "py fork": (python("import os", move="os.fork()"), "violation", "start a process"),
    "exit": (cpp(move="exit(0);"), "crash", "exited with status 0"),
    "abort": (cpp("#include <assert.h>", move="assert(m > 0);"), "crash", "aborted"),
    "throw": (cpp("#include <vector>", move="std::vector<int>().at(1);"), "crash", "range_check"),
    "loop": (cpp(move="while (m == 0) {}"), "time", "CPU time"),
    "slow in sum": (cpp("#include <time.h>", move="while (clock() < (n + 1) * 15000) {}"), "time", "CPU"),
    "sleep": (cpp(C, move="sleep(1000);"), "time", "slept"),
    "leak": (cpp(C, move="for (;;) memset(malloc(1 << 20), 1, 1 << 10);"), "memory", "memory"),
    "new": (cpp(move="for (;;) new char[1 << 20];"), "memory", "memory"),
    "global": (cpp("char sea[1 << 30];", "sea[rand()] = sea[rand()];"), "memory", "global arrays"),
    "recursion": (cpp("int f(int d) { return f(d + 1) + 1; }", "n = f(0);"), "memory", "stack"),
    "local": (cpp(init="volatile char big[1 << 29]; big[0] = 1;"), "memory", "stack"),
    "flood": (cpp(C, move='for (;;) printf("%999d\\n", 1);'), "violation", "printed more"),
    "deaf flood": (cpp(C, move='signal(SIGXFSZ, SIG_IGN); while (printf("%999d\\n", 1) > 0) {} exit(1);'), "violation", "printed"),
    "long line": (cpp(C, move='for (;;) write(4, "1111111111111111", 16);'), "move", "not a row and a column"),
    "file": (cpp(C, 'fprintf(fopen("log.txt", "w"), "%d", n);'), "crash", "refused a file"),
    "literal": (cpp('char *volatile text = "abc";', "text[0] = 1;"), "crash", "string literal"),
    "py import": (python("import yaml"), "crash", "only the standard library"),
    "py syntax": (python("def oops(:"), "compile", "bot.py:1:"),
    "py no init": (Bot("bot", Kind.PYTHON, b"", "bot.py"), "compile", "no function init"),
    "py no fleet": (python(init="return None"), "fleet", "init returned None"),
    "py no shot": (python(move="return None"), "move", "must return (row, column)"),
    "py raises": (python(move="1 / 0"), "crash", "ZeroDivisionError: division by zero (line 9)"),
    "py exit": (python(move="exit()"), "crash", "SystemExit"),
    "py input": (python(move="input()"), "crash", "EOFError"),
    "py loop": (python(move="while True: pass"), "time", "CPU time"),
    "py memory": (python("kept = []", move="while True: kept.append(bytes(9999))"), "memory", "Memory"),
    "py recursion": (python(move="makemove(result, moves)"), "memory", "RecursionError"),
    "py flood": (python(move="while True: print('x' * 999)"), "violation", "printed more"),
}  # fmt: skip
PROGRAMS = {
    "exit": ("sys.exit(3)", "crash", "status 3"),
    "chatter": ("print('thinking')", "move", "'thinking', not a row and a column"),
    "no flush": ("print(0, 0); continue", "time", "waited for input"),
    "loop": ("while True: pass", "time", "CPU time"),
    "memory": ("kept = b'x' * (300 << 20)", "memory", "256 MB"),
    "huge": ("kept = bytearray(1 << 32)", "memory", "256 MB"),
    "flood": ("while True: sys.stderr.write('x' * 9999)", "violation", "printed more"),
    "threads": (
        "import _thread, time; _thread.stack_size(1 << 16); "
        "[_thread.start_new_thread(time.sleep, (9,)) for _ in range(200)]",
        "violation",
        "threads",
    ),
}


def assert_forfeits(bot, reason, detail):
    with pytest.MonkeyPatch.context() as patch:
        if reason == "time":
            patch.setattr(policy, "SLEEP_GRACE", 0.1)
        outcome = play(bot, seconds=0.3 if reason == "time" else 10)
    assert (outcome.result, outcome.reason) == (Result.SECOND_WINS, reason), detail_of(outcome)
    assert detail in detail_of(outcome)
    assert outcome.forfeit
    assert len(outcome.output[0]) < 17_000
    assert play(cpp()).reason == "sunk"


@pytest.mark.parametrize("name", MODULES)
def test_a_module_at_fault_loses(name):
    assert_forfeits(*MODULES[name])


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_at_fault_loses(name, tmp_path):
    move, reason, detail = PROGRAMS[name]
    assert_forfeits(program(tmp_path, move=move), reason, detail)


def test_a_program_that_does_not_know_the_protocol_loses():
    assert_forfeits(command("cat"), "fleet", "answered 'init 1'")
    assert_forfeits(command("true"), "crash", "status 0")


def test_printing_is_kept_up_to_a_cap_and_disturbs_nothing():
    chatty = cpp(
        C, move='for (int i = 0; i < 1000; i++) printf("9 9\\n"); puts("last"); getchar();'
    )
    words = printed(chatty)
    assert words[:2] == ["9", "9"]
    assert "left" in words
    assert words[-1] == "last"
    assert play(chatty).transcript == play(cpp()).transcript


def test_what_was_printed_survives_a_crash():
    outcome = play(cpp(C, move='puts("so far"); *(volatile int *)0 = 1;'))
    assert outcome.output == (b"so far\n", b"")


def test_a_bot_may_use_most_of_its_memory_and_stack():
    roomy = cpp(
        C
        + "\nint deep(int d) { volatile char pad[1000]; pad[0] = 1; return d ? deep(d - 1) + pad[0] : 0; }",
        'char *all = (char *)calloc(180 << 20, 1); printf("%d", deep(40000) + all[99]);',
    )
    assert printed(roomy) == ["40000"]
