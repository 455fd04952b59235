"""Checks a machine by trying each part of kletka on it. What fails says what to do."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from kletka.cache import cache_folder
from kletka.errors import MachineError, extra
from kletka.game.bots import Bot, source_bot
from kletka.game.loading import default_game, find_game
from kletka.judge.judging import judge
from kletka.judge.package.reader import read_problem
from kletka.judge.verdicts import Verdict
from kletka.languages.cpp import modules
from kletka.languages.table import language_named
from kletka.sandbox.backend import IS_PORTABLE, require_trust
from kletka.system_packages import install_command
from kletka.translation import gettext as _

_PROBLEM = {"problem.yaml": "limits: {time_limit: 10}", "1.in": "", "1.ans": "5"}
_SOLUTIONS = {
    "solution.py": ("python", b"print(5)"),
    "solution.cpp": ("g++", b'#include <stdio.h>\nint main() { puts("5"); }'),
}


class Check(NamedTuple):
    subject: str
    lack: str | None  # with its cure


def check_machine() -> Iterator[Check]:
    checks: dict[str, Callable[[], object]] = {
        "Python": _python,
        _("The cache of builds"): _cache,
        _("Bots in Python"): lambda: _play("starter.py", "python"),
        _("Bots in C++"): lambda: _play("starter.cpp", "g++"),
        _("The tester's sanitizers"): modules.require_sanitizers,
        _("The judge"): _judge,
        _("Formulas and LaTeX in statements"): lambda: _program("pandoc", "pandoc"),
        _("PDF pictures in statements"): lambda: _program("pdftocairo", "poppler-utils"),
        _("The contest's site, and kletka play"): _site,
    }
    if IS_PORTABLE:  # where the checks above would have to run programs unconfined
        checks = {
            _("Bots in C++"): lambda: _program("g++", "g++"),
            "kletka play": lambda: _libraries("kletka.web.server", "kletka.web.play.application"),
            _("Strangers' programs, and contests"): lambda: require_trust(False),
        }
    for subject, check in checks.items():
        try:
            check()
        except (MachineError, OSError) as error:
            yield Check(subject, str(error))
        else:
            yield Check(subject, None)


def _python() -> None:
    if (3, 12) <= sys.version_info[:3] < (3, 14, 1):
        raise MachineError(
            _(
                "this Python ends deep recursion early if it passes through C, as with "
                "functools.cache, so a sound solution can get RTE. Use 3.11, or 3.14.1 or later"
            )
        )


def _cache() -> None:
    if os.statvfs(folder := cache_folder("builds")).f_flag & os.ST_NOEXEC:
        problem = _("no program may run from {folder}; set XDG_CACHE_HOME to another disk")
        raise MachineError(problem.format(folder=folder))


def _play(starter: str, language: str) -> None:
    game = find_game(default_game())
    source = game.starters()[starter]
    one, other = (source_bot(name, language_named(language), source, starter) for name in "ab")
    bots: tuple[Bot, Bot] = one, other
    if fault := next(filter(None, game.play(bots, (1, 2)).faults), None):
        raise _unexpected(str(fault.message))


def _judge() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (tests := Path(folder, "data", "secret")).mkdir(parents=True)
        for name, text in _PROBLEM.items():
            Path(folder if name.endswith(".yaml") else tests, name).write_text(text)
        for name, (language, source) in _SOLUTIONS.items():
            done = judge(read_problem(folder), source, language_named(language), file_name=name)
            if done.verdict is not Verdict.AC:
                detail = done.failure.detail if done.failure else done.compiler_message
                raise _unexpected(f"{done.verdict} {detail}")


def _unexpected(fault: str) -> MachineError:
    return MachineError(_("a sound program failed; please report it: {fault}").format(fault=fault))


def _program(name: str, package: str) -> None:
    if not shutil.which(name):
        raise MachineError(_("not installed: {command}").format(command=install_command(package)))


def _site() -> None:
    _libraries("kletka.web.server", "kletka.web.site.startup")


def _libraries(*modules: str) -> None:
    with extra("web"):
        for module in modules:
            import_module(module)
