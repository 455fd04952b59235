"""Builds a contest module, and the host that calls it."""

from dataclasses import replace
from pathlib import Path

from kletka.game.bots import Bot
from kletka.game.launcher import Hosting
from kletka.games.battleship import phrases
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import modules
from kletka.sandbox.hosts.host import Launch

_FOLDER = Path(__file__).parent
_INTERFACE = b"the contest's interface"


def library(bot: Bot, *, trusted: bool, sanitized: bool = False) -> Path:
    entry_points = (_FOLDER / "entry_points.h").read_bytes()
    try:
        return modules.build_module(bot.code(), entry_points, sanitized=sanitized, trusted=trusted)
    except CompileError as error:
        if error.output.startswith(_INTERFACE):
            raise replace(error, cause=phrases.WRONG_INTERFACE()) from error
        raise


def launch(bot: Bot, hosting: Hosting, *, sanitized: bool = False) -> Launch:
    how = {"sanitized": sanitized, "trusted": hosting.trusted}
    built = library(bot, **how)
    return modules.launch(built, _FOLDER / "host.cpp", hosting.seconds, hosting.memory, **how)


def launch_sanitized(bot: Bot, hosting: Hosting) -> Launch:
    return launch(bot, hosting, sanitized=True)
