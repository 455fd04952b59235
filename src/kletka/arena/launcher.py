"""Builds any kind of bot into something that the sandbox can start."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import kletka
from kletka.arena.bots import Bot, Kind
from kletka.sandbox import cpp, policy, program
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.cpp_program import build_program
from kletka.sandbox.host import Launch, python_launch
from kletka.sandbox.policy import KB, MEMORY_LIMIT

Build = Launch | CompileError

_PACKAGE = Path(kletka.__file__).parent
_MAIN_HINT = b"error: in this game a C++ bot is a whole program, with `main`\n"


@dataclass(frozen=True)
class Hosting:
    """How a game runs its bots."""

    python_host: str  # the module whose `serve` turns requests into calls of a Python bot
    seconds: float  # of CPU time; infinite if the referee goes by the wall
    memory: int = MEMORY_LIMIT
    trusted: bool = False
    # Builds a C++ bot that is a module. Without this it is a whole program.
    cpp_module: Callable[[Bot, "Hosting"], Launch] | None = None
    hidden: tuple[str, ...] = ()  # kletka's own players, which an entry mustn't borrow
    own_folder: bool = False  # whether a command starts in its folder, and may read all of it
    program_margin: int = 0  # memory that a program may use beyond what it is told
    kept_output: int = 16 * KB


def build(bot: Bot, hosting: Hosting) -> Build:
    built = _build(bot, hosting)
    if isinstance(built, Launch) and not built.is_intact():
        _build.cache_clear()
        built = _build(bot, hosting)
    return built


@lru_cache(maxsize=4096)
def _build(bot: Bot, hosting: Hosting) -> Build:
    try:
        launch = _BUILDERS[bot.kind](bot, hosting)
    except CompileError as error:
        return CompileError(error.message.replace(cpp.SOURCE_NAME, bot.file_name.encode()))
    allowed = replace(launch.policy, trusted=hosting.trusted, kept_output=hosting.kept_output)
    return replace(launch, policy=allowed)


def _python(bot: Bot, hosting: Hosting) -> Launch:
    allowed = policy.python_module(hosting.seconds, hosting.memory)
    allowed = replace(allowed, readable=(*allowed.readable, str(_PACKAGE)), hidden=hosting.hidden)
    return python_launch(hosting.python_host, allowed, bot.file_name, bot.code())


def _cpp(bot: Bot, hosting: Hosting) -> Launch:
    if hosting.cpp_module:
        return hosting.cpp_module(bot, hosting)
    try:
        command = [str(build_program(bot.code(), trusted=hosting.trusted))]
    except CompileError as error:
        lacks_main = b"main" not in bot.source.replace(b"\0", b"")
        raise CompileError(_MAIN_HINT + error.message if lacks_main else error.message) from error
    # It gets no folder, as the one that it was built into holds its opponents.
    allowed = replace(_program_policy(command, hosting), hidden=hosting.hidden)
    return program.launch(command, allowed, built=command)


def _command(bot: Bot, hosting: Hosting) -> Launch:
    home, files = program.home(bot.command), [*program.named_files(bot.command), *bot.imports]
    if hosting.own_folder:
        files += [str(home), str(_PACKAGE.parent)]  # `pbrain-kletka` needs the latter
    allowed = replace(_program_policy(files, hosting), listable=(str(home),) if bot.imports else ())
    return program.launch(bot.command, allowed, home if hosting.own_folder else Path("/"))


def _program_policy(files: list[str], hosting: Hosting) -> policy.Policy:
    allowed = policy.program(files, hosting.seconds, hosting.memory + hosting.program_margin)
    return replace(allowed, trusted=hosting.trusted)


_BUILDERS = {Kind.PYTHON: _python, Kind.CPP: _cpp, Kind.COMMAND: _command}
