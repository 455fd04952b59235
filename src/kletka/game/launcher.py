"""Builds any kind of bot into something that the sandbox can start."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from kletka.game.bots import Bot, Kind
from kletka.languages import commands
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import dialects
from kletka.languages.cpp import modules as cpp_modules  # noqa: F401 - it has phrases of faults
from kletka.languages.cpp.programs import build_program
from kletka.languages.python import modules as python_modules
from kletka.messages import Phrase
from kletka.sandbox import policy
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.policy import KB, MEMORY_LIMIT

Build = Launch | CompileError

_PACKAGE = Path(__file__).parents[1]
_NEEDS_MAIN = Phrase("needs-main", "in this game a C++ bot is a whole program, with `main`")


@dataclass(frozen=True)
class Hosting:
    """How a game runs its bots."""

    python_host: str  # the module whose `serve` turns requests into calls of a Python bot
    seconds: float  # of CPU time; infinite if the referee goes by the wall
    memory: int = MEMORY_LIMIT
    trusted: bool = False
    # Builds a C++ bot that is a module. Without this it is a whole program.
    cpp_module: Callable[[Bot, "Hosting"], Launch] | None = None
    python_modules: tuple[tuple[str, str], ...] = ()  # by name, sources that a bot may import
    python_path: tuple[str, ...] = ()  # and folders that it may import from
    hidden: tuple[str, ...] = ()  # kletka's own players, which an entry mustn't borrow
    own_folder: bool = False  # whether a command starts in its folder, and may read all of it
    program_margin: int = 0  # memory that a program may use beyond what it is told
    kept_output: int = 16 * KB
    reused: bool = False  # whether a bot stays running between games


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
        return dialects.with_file_name(error, bot.file_name)
    allowed = replace(launch.policy, kept_output=hosting.kept_output, reused=hosting.reused)
    return replace(launch, policy=allowed)


def _python(bot: Bot, hosting: Hosting) -> Launch:
    allowed = policy.python_module(hosting.seconds, hosting.memory)
    if hosting.python_path:  # packages such as NumPy make the system calls of a whole program
        allowed = policy.program(allowed.readable, hosting.seconds, hosting.memory)
    readable = (*allowed.readable, str(_PACKAGE), *hosting.python_path)
    allowed = replace(allowed, readable=readable, hidden=hosting.hidden, trusted=hosting.trusted)
    return _hosted(bot, bot.code(), allowed, hosting)


def _function(bot: Bot, hosting: Hosting) -> Launch:
    allowed = replace(policy.python_module(hosting.seconds), address_space=None, trusted=True)
    path = tuple(str(Path(folder).absolute()) for folder in sys.path)
    code = b"import pickle\nvars().update(pickle.loads(%r))" % bot.source
    return _hosted(bot, code, allowed, replace(hosting, python_path=path))


def _hosted(bot: Bot, code: bytes, allowed: policy.Policy, hosting: Hosting) -> Launch:
    sent = {name: source.encode() for name, source in hosting.python_modules}
    host, path = hosting.python_host, hosting.python_path
    return python_modules.launch(host, allowed, bot.file_name, code, sent, path)


def _cpp(bot: Bot, hosting: Hosting) -> Launch:
    if hosting.cpp_module:
        return hosting.cpp_module(bot, hosting)
    try:
        command = [str(build_program(bot.code(), trusted=hosting.trusted))]
    except CompileError as error:
        lacks_main = b"main" not in bot.source.replace(b"\0", b"")
        raise replace(error, cause=_NEEDS_MAIN() if lacks_main else error.cause) from error
    # It gets no folder, as the one that it was built into holds its opponents.
    allowed = replace(_program_policy(command, hosting), hidden=hosting.hidden)
    return commands.launch(command, allowed, built=command)


def _command(bot: Bot, hosting: Hosting) -> Launch:
    home, files = commands.home(bot.command), [*commands.named_files(bot.command), *bot.imports]
    if hosting.own_folder:
        files += [str(home), str(_PACKAGE.parent)]  # `pbrain-kletka` needs the latter
    allowed = replace(_program_policy(files, hosting), listable=(str(home),) if bot.imports else ())
    return commands.launch(bot.command, allowed, home if hosting.own_folder else Path("/"))


def _program_policy(files: list[str], hosting: Hosting) -> policy.Policy:
    allowed = policy.program(files, hosting.seconds, hosting.memory + hosting.program_margin)
    return replace(allowed, trusted=hosting.trusted)


_BUILDERS = {Kind.PYTHON: _python, Kind.FUNCTION: _function, Kind.CPP: _cpp, Kind.COMMAND: _command}
