"""With --trust, `breakpoint()` in a Python module talks to the user, on either back end."""

import pytest

from tests.judge.packages import FILES, judged, package
from tests.modules import python_source
from tests.portable import system

SOURCE = python_source(move="n == 3 and breakpoint()")


@pytest.mark.parametrize("is_portable", [False, True])
def test_a_breakpoint_takes_commands_and_the_game_goes_on(kletka, tmp_path, is_portable):
    (tmp_path / "бот.py").write_text(SOURCE)
    words = "check", "бот.py", "--trust", "--games=1"
    done = (system.run if is_portable else kletka)(*words, stdin="p n * 111\nc\n", cwd=tmp_path)
    assert "-> return divmod(n, 10)\n(Pdb) 333\n(Pdb) " in done.stderr
    assert done.stdout.startswith("PASSED")


def test_requests_that_come_during_a_breakpoint_are_kept(kletka, tmp_path):
    (tmp_path / "bot.py").write_text("breakpoint()\ndef makemove(view, moves): return moves[0]")
    words = "check", "bot.py", "--game=connect-four", "--trust", "--games=1"
    assert kletka(*words, stdin="c\n", cwd=tmp_path).stdout.startswith("PASSED")


def test_a_confined_bot_is_told_what_a_breakpoint_needs(kletka, tmp_path):
    (tmp_path / "bot.py").write_text(SOURCE)
    done = kletka("check", "bot.py", stdin="c\n", cwd=tmp_path)
    assert "called breakpoint(), which works only with --trust (line 9)" in done.stdout


def test_a_solution_is_told_that_the_judge_has_no_debugger(tmp_path):
    failure = judged(package(tmp_path, FILES), "breakpoint()").failure
    assert failure.verdict == "RTE"
    assert "to debug, run the file itself" in str(failure.detail)
