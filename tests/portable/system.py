"""Runs kletka with the portable back end: on Linux or, in `make check-windows`, under Wine."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import command_line

WINDOWS = os.environ.get("KLETKA_ON_WINDOWS")  # the environment that has the Windows wheel
only_on_windows = pytest.mark.skipif(not WINDOWS, reason="`make check-windows` runs it")


def start(*words, program="kletka", variables=(), **options):
    own = [Path(sys.executable).with_name(program)]
    command = ["wine", f"{WINDOWS}/Scripts/{program}.exe"] if WINDOWS else own
    environment = {**os.environ, "KLETKA_BACKEND": "portable", **dict(variables)}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [*command, *map(str, words)], env=environment, encoding="utf-8", **streams, **options
    )


def run(*words, stdin="", **options):
    with start(*words, **options) as process:
        try:
            output, errors = process.communicate(stdin, timeout=900)
        finally:
            process.kill()
    assert "fault of kletka itself" not in errors, errors
    return subprocess.CompletedProcess(words, process.returncode, output, errors)


def with_compiler(folder):
    """Variables with which kletka finds g++. Without them, Wine has none."""
    if not WINDOWS:
        return {}
    python, script = f"Z:{WINDOWS}/Scripts/python.exe", Path(__file__).with_name("wine_gxx.py")
    (folder / "g++.bat").write_bytes(b'@"%GXX_PYTHON%" "%GXX_SCRIPT%" %*\r\n')
    return {"WINEPATH": f"Z:{folder}", "GXX_PYTHON": python, "GXX_SCRIPT": f"Z:{script}"}


def running_with(word):
    """The processes that have this word in their commands. Wine's are among Linux's."""
    numbers = (path.name for path in Path("/proc").iterdir() if path.name.isdecimal())
    return [pid for pid in numbers if word.encode() in command_line(pid)]
