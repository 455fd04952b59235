"""Builds a contest module, and the host that calls it."""

from dataclasses import replace
from pathlib import Path

from kletka.game.bots import Bot
from kletka.game.launcher import Hosting
from kletka.games.battleship import phrases
from kletka.languages.building import other_files
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import modules
from kletka.languages.cpp.dialects import SOURCE_NAME
from kletka.sandbox.hosts.host import Launch

_FOLDER = Path(__file__).parent
_INTERFACE = b"the contest's interface"


def library(bot: Bot, hosting: Hosting, *, sanitized: bool = False) -> Path:
    files, main = bot.files(hosting.source_limit)
    others, how = (
        other_files(bot.language, files, main),
        {"sanitized": sanitized, "trusted": hosting.trusted},
    )
    entry_points = (_FOLDER / "entry_points.h").read_bytes()
    try:
        return modules.build_module(files[main], others, entry_points, **how)
    except CompileError as error:
        cause = phrases.WRONG_INTERFACE() if error.output.startswith(_INTERFACE) else error.cause
        raise replace(error, cause=cause).with_file_name(SOURCE_NAME.decode(), main) from error


def launch(bot: Bot, hosting: Hosting, *, sanitized: bool = False) -> Launch:
    how = {"sanitized": sanitized, "trusted": hosting.trusted}
    built = library(bot, hosting, sanitized=sanitized)
    return modules.launch(built, _FOLDER / "host.cpp", hosting.seconds, hosting.memory, **how)


def launch_sanitized(bot: Bot, hosting: Hosting) -> Launch:
    return launch(bot, hosting, sanitized=True)
