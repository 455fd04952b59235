import os
import shlex
import socket
import subprocess
import sys

import pytest

from tests.modules import cpp_source, program, python_source


@pytest.fixture
def check(kletka, tmp_path):
    def run(source, *options, name="mine.cpp"):
        (tmp_path / name).write_text(source)
        return kletka("check", name, *options, cwd=tmp_path)

    return run


def test_a_sound_bot_passes_and_learns_its_share_of_the_time(kletka):
    done = kletka("check", "builtin:sample")
    assert done.returncode == 0
    assert "PASSED. sample played 20 games" in done.stdout
    assert "% of the 10 s limit" in done.stdout
    assert "sanitizers" not in done.stdout


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (cpp_source(move="oops;"), ["mine.cpp:10:3: error: 'oops'", "|   oops;"]),
        (cpp_source(init="field[1][8] = '#';"), ["a7 touches b8", "[#] .  . \nb", "[#] . \nc"]),
        (cpp_source(after="if (n == 9) c = 2;"), ["shot 9 repeats a2 (first fired as shot 3)"]),
        (
            cpp_source("int *p;", move="if (n == 4) *p = 1;"),
            ["(crash)", "mine.cpp:10: ", "*p = 1;"],
        ),
        (
            cpp_source("#include <string.h>\nchar *p;", move="n += strlen(p + 8);"),
            ["mine.cpp:11: "],
        ),
        (cpp_source(after="r = 10 / m;"), ["mine.cpp:12: division by zero"]),
        (cpp_source("#include <assert.h>", move="assert(n < 3);"), ["mine.cpp:10: aborts"]),
        (cpp_source("int f(int d) { return f(d + 1) + 1; }", "f(0);"), ["mine.cpp:1: overflows"]),
    ],
    ids=["compile", "fleet", "repeat", "null", "library", "divide", "assert", "recursion"],
)
def test_what_went_wrong_is_shown(check, source, expected):
    done = check(source)
    assert done.returncode == 1
    for words in expected:
        assert words in done.stdout


def test_a_stray_index_that_happened_to_do_no_harm_is_a_warning(check):
    done = check(cpp_source("int seen[10][10];", after="seen[0][0] += seen[5][c - 1];"))
    assert done.returncode == 0
    assert "mine.cpp:12: index -1 out of bounds" in done.stdout


def test_a_loop_variable_with_an_outer_namesake_is_a_warning(check):
    loops = "for (int i = 0; i < 3; i++) {}\nn += i;\nfor (int r = 0; r < 3; r++) {}"
    shown = check(cpp_source("int i;", move=loops)).stdout
    assert "mine.cpp:11: here i is the outer i" in shown
    assert shown.count("Warning") == 1


def test_a_python_module_gets_its_traceback(check):
    crashed = check(python_source(move="[][n]"), name="mine.py")
    assert crashed.returncode == 1
    assert 'File "mine.py", line 9, in makemove' in crashed.stdout
    assert "mine.py:1: " in check("def oops(:", name="mine.py").stdout


def test_a_bot_that_failed_is_played_afresh_though_its_source_is_the_same(check):
    source = python_source("import os", init="raise OSError(os.getpid())")
    one, other = (check(source, "--seed", 1, name="mine.py").stdout for _ in range(2))
    assert "OSError" in one.splitlines()[0] != other.splitlines()[0]


def test_the_commands_that_it_offers_repeat_a_rare_failure(check, kletka, tmp_path):
    done = check(cpp_source(after="if (rand() % 200 == 0) r = 77;"), "--games", 300)
    failure = done.stdout.splitlines()[0]
    assert "row 77" in failure
    see, again = (shlex.split(line.split(":", 1)[1])[1:] for line in done.stdout.splitlines()[-2:])
    assert failure.split(". ", 1)[1] in kletka(*see).stdout
    assert kletka(*again, cwd=tmp_path).stdout.splitlines()[0] == failure


def test_a_gomoku_module_is_known_whatever_it_calls_its_arguments(check):
    done = check("def makemove(p, s):\n    return p.legal_moves()[0]\n", name="mine.py")
    assert "PASSED. mine played 4 games" in done.stdout


def test_a_script_imports_its_own_modules_but_not_an_opponent(kletka, tmp_path):
    (tmp_path / "own.py").write_text("import deeper")
    (tmp_path / "deeper.py").write_text("")
    program(tmp_path, "import own")
    assert kletka("check", "cmd:python3 bot.py", cwd=tmp_path).returncode == 0
    (tmp_path / "rival.py").write_text(python_source())
    program(tmp_path, "import rival")
    rival = f"../{tmp_path.name}/rival.py"
    done = kletka("tournament", "battleship", "cmd:python3 bot.py", rival, cwd=tmp_path)
    assert "may read only its own files" in done.stdout


@pytest.mark.parametrize("errors_too", [False, True])
def test_a_closed_pipe_leaves_the_verdict_in_the_status(tmp_path, errors_too):
    (tmp_path / "mine.py").write_text(python_source(move="1 / 0"))
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "kletka", "check", tmp_path / "mine.py"]
    assert subprocess.call(command, stdout=writer, stderr=writer if errors_too else None) == 1
    os.close(writer)


def test_an_option_is_obeyed_or_refused(check):
    hungry = python_source(init="kept = bytes(1) * (100 << 20)")
    assert "(memory)" in check(hungry, "--memory", 64, name="mine.py").stdout
    assert check(hungry, "--games", 1, name="mine.py").returncode == 0
    refused = check(hungry, "--rule", "renju", name="mine.py")
    assert (refused.returncode, "--rule is no option of battleship" in refused.stderr) == (2, True)


@pytest.mark.parametrize("words", ["games --help", "gomoku forbidden h8", "starter gomoku"])
@pytest.mark.parametrize("output", ["pipe", "socket", "closed"])
def test_output_that_nobody_reads_is_no_fault(monkeypatch, words, output):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe() if output == "pipe" else (s.detach() for s in socket.socketpair())
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "kletka", *words.split()],
        stdout=writer,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: os.close(1) if output == "closed" else None,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_script_imports_from_a_folder_that_has_no_init(kletka, tmp_path):
    for name in ("parts/deep/own.py", "parts/other.py", "json/notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("")
    program(tmp_path, "import json, parts.deep.own; from parts import other")
    assert kletka("check", "cmd:python3 bot.py", "--games=1", cwd=tmp_path).returncode == 0
