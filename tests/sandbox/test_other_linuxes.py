"""Each test makes this machine lack what some other Linux does."""

import os
import shutil
import struct
import subprocess
import sys

import pytest

from kletka.errors import MachineError
from kletka.game.launcher import build
from kletka.games.battleship.game import Battleship
from kletka.languages.cpp import compiler, programs
from kletka.languages.installation import how_to_install
from kletka.languages.table import language_named
from kletka.sandbox.kernel import landlock
from tests import modules
from tests.judge.packages import judged, package, summary

# As WSL's mirrored networking does for every process.
HOLD_A_LISTENER = """
import pyseccomp, sys
from kletka.cli import main
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.NOTIFY, "acct")
rules.load()
sys.exit(main(["doctor"]))
"""
DEEP = """
import functools, sys
sys.setrecursionlimit(10**6)
depth = functools.cache(lambda n: depth(n - 1) if n else 5)
print(depth(60_000))
"""


def test_a_python_without_memfd_and_pidfd_plays_and_judges(tmp_path, monkeypatch):
    for name in ("memfd_create", "pidfd_open"):
        monkeypatch.delattr(os, name, raising=False)
    assert modules.play(modules.cpp("// on conda's Python")).reason == "sunk"
    assert summary(judged(package(tmp_path), "print(5)")) == "AC"


@pytest.mark.skipif((3, 12) <= sys.version_info[:3] < (3, 14, 1), reason="a limit of Python's own")
def test_python_recurses_past_the_stack_that_its_host_started_with(tmp_path):
    roomy = package(tmp_path, {"problem.yaml": "limits: {time_limit: 5, memory: 256}"})
    assert summary(judged(roomy, DEEP)) == "AC"
    assert modules.printed(modules.python(DEEP)) == ["5"]


def test_a_compiler_without_static_libraries_links_to_the_shared_ones(tmp_path, monkeypatch):
    lacking = 'case "$*" in *-static*) echo "/usr/bin/ld: cannot find -lstdc++"; exit 1;; esac'
    (driver := tmp_path / "g++").write_text(f'#!/bin/sh\n{lacking}\nexec /usr/bin/g++ "$@"\n')
    driver.chmod(0o755)
    compiler._identity()
    monkeypatch.setattr(compiler, "_driver", lambda: driver)
    source = {"a.cpp": b"int main() { return 42; }"}
    program = programs.build_standard(source, ["a.cpp"], in_c=False, trusted=True)
    assert subprocess.run([program]).returncode == 42


def test_fedora_is_told_its_own_packages(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name == "dnf")
    assert how_to_install(language_named("pascal")) == "sudo dnf install fpc"


def test_a_drive_where_landlock_does_not_work_is_named(tmp_path, monkeypatch):
    kind = subprocess.check_output(["stat", "--file-system", "--format=%t", tmp_path])
    monkeypatch.setattr(landlock, "_9P", int(kind, 16))
    with pytest.raises(MachineError, match=rf"{tmp_path}: .*/mnt/c.*home folder") as refusal:
        landlock.ruleset([str(tmp_path)])
    assert "--trust" not in str(refusal.value)


def test_the_sanitizers_host_has_a_fixed_address():
    bot = modules.cpp()
    launch = build(bot, Battleship(sanitized=frozenset([bot])).hosting(bot))
    with open(launch.host[0], "rb") as host:  # noqa: PTH123
        assert struct.unpack("16xH", host.read(18)) == (2,)  # ET_EXEC


def test_the_doctor_finds_nothing_here(kletka):
    done = kletka("doctor")
    has_deep_stack = not (3, 12) <= sys.version_info[:3] < (3, 14, 1)
    assert done.returncode == (0 if has_deep_stack else 1), done.stdout
    assert done.stdout.count("works") == 8 + has_deep_stack


def test_the_doctor_names_the_cure_for_each_lack():
    command = [sys.executable, "-c", HOLD_A_LISTENER]
    done = subprocess.run(command, env=os.environ | {"PATH": ""}, capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    for words in ("works       Bots in C++", "FAILS       The judge", "networkingMode=NAT"):
        assert words in done.stdout
    assert "install pandoc" in done.stdout
    assert "--trust" not in done.stdout
