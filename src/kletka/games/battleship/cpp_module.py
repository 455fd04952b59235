"""Builds a contest module, and the host that calls it."""

from dataclasses import replace
from pathlib import Path

from kletka.game.bots import Bot
from kletka.game.launcher import Hosting
from kletka.games.battleship import phrases
from kletka.games.battleship.builtin import BUILTINS, builtin_source
from kletka.languages.building import other_files
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import modules
from kletka.languages.cpp.dialects import SOURCE_NAME
from kletka.sandbox import policy
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.hosts.host import Launch, python_host

_FOLDER = Path(__file__).parent
_HOST = (_FOLDER / ("portable_host.cpp" if IS_PORTABLE else "host.cpp"), _FOLDER / "protocol.h")
_INTERFACE = b"the contest's interface"


def prebuilt_name(bot: Bot) -> str | None:
    """Where there may be no compiler, a built-in bot plays as it was compiled with the package."""
    if not IS_PORTABLE:
        return None
    return next((name for name in BUILTINS if builtin_source(name) == bot.source), None)


def library(bot: Bot, hosting: Hosting, *, sanitized: bool = False) -> Path:
    files, main = bot.files(hosting.source_limit)
    others, how = (
        other_files(bot.language, files, main),
        {"sanitized": sanitized, "trusted": hosting.trusted},
    )
    entry_points = (_FOLDER / "entry_points.h").read_bytes()
    try:
        return modules.build_module(files[main], others, entry_points, _HOST, **how)
    except CompileError as error:
        cause = phrases.WRONG_INTERFACE() if error.output.startswith(_INTERFACE) else error.cause
        raise replace(error, cause=cause).with_file_name(SOURCE_NAME.decode(), main) from error


def launch(bot: Bot, hosting: Hosting, *, sanitized: bool = False) -> Launch:
    if name := prebuilt_name(bot):
        allowed = policy.python_module(hosting.seconds, hosting.memory)
        host = python_host("kletka.games.battleship.prebuilt")
        return Launch(host, replace(allowed, trusted=hosting.trusted), name.encode())
    how = {"sanitized": sanitized, "trusted": hosting.trusted}
    built = library(bot, hosting, sanitized=sanitized)
    return modules.launch(built, _HOST, hosting.seconds, hosting.memory, **how)


def launch_sanitized(bot: Bot, hosting: Hosting) -> Launch:
    return launch(bot, hosting, sanitized=True)
