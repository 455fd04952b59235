"""A page shows what a bot printed, and none of the source that real tools quote."""

import json

from kletka.report.html.quoted_source import without_source
from tests.modules import cpp_source, python_source
from tests.report.tournaments import parts_of

BOARD = "error: lost\n 3 | x . .\n   | . . .\n    a b c\n"
CATCHES = """
    try: raise ExceptionGroup("both", [ValueError(1)]) # SECRET
    except Exception: traceback.print_exc()
"""
BOTS = {
    "illegal.py": python_source(init="return 0"),
    "warns.py": python_source(f"x = 1 is 1 # SECRET\nprint({BOARD!r})", move="1 / 0 # SECRET"),
    "catches.py": python_source(
        "import traceback, warnings", CATCHES, "warnings.warn('x'); 1 / 0 # SECRET"
    ),
    "syntax.py": "def init(: # SECRET\n",
    "prints.cpp": cpp_source("#include <stdio.h>", move=f"puts({json.dumps(BOARD)}); return;"),
    "typo.cpp": "#define F zz // SECRET\nint a = F; // SECRET\n" + "\n" * 10_000 + "a b; // SECRET",
}


def test_quoted_source_goes_and_a_bots_own_lines_stay(kletka, tmp_path):
    for name, source in BOTS.items():
        (tmp_path / name).write_text(source)
    kletka("tournament", "battleship", *BOTS, "--out=cup", cwd=tmp_path)
    stored = kletka("games", tmp_path / "cup").stdout
    outputs = json.loads(parts_of(kletka("report", tmp_path / "cup").stdout)["outputs"])
    for words in ("SyntaxWarning", "UserWarning", "ExceptionGroup", "SyntaxError", "'zz' was not"):
        assert words in "".join(outputs)
    assert "SECRET" in stored
    assert "SECRET" not in "".join(outputs)
    assert BOARD + "\n" in outputs  # all that the C++ bot printed
    assert any(BOARD in output and "SyntaxWarning" in output for output in outputs)


def test_programs_quotations_go_too():
    node = "/bots/bot.js:3\n  shoot(); // SECRET\n  ^\n\nReferenceError: shoot is not defined\n"
    engine = '[4]   File "a.py", line 2, in f\n[4]     1 / 0 # SECRET\n[4] ZeroDivisionError\n'
    assert without_source(node + engine, from_compiler=False) == (
        "/bots/bot.js:3\n\nReferenceError: shoot is not defined\n"
        '[4]   File "a.py", line 2, in f\n[4] ZeroDivisionError\n'
    )
