"""Builds any kind of bot into something that the sandbox can start."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from kletka.game.bots import Bot, Kind
from kletka.languages import commands
from kletka.languages.building import build_program
from kletka.languages.builds import kept_files
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import modules as cpp_modules  # noqa: F401 - it has phrases of faults
from kletka.languages.program import Setup
from kletka.languages.python import modules as python_modules
from kletka.languages.sources import Files, is_archive
from kletka.messages import Phrase
from kletka.sandbox import policy
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.policy import KB, MEMORY_LIMIT, SOURCE_LIMIT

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
    source_limit: int = SOURCE_LIMIT
    threads: int = 1  # how many cores a program is told that it has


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
        if bot.is_python or is_archive(bot.source):
            return error
        return error.with_file_name(f"bot{bot.language.suffixes[0]}", bot.file_name)
    allowed = replace(launch.policy, kept_output=hosting.kept_output, reused=hosting.reused)
    return replace(launch, policy=allowed, marks_moves=bot.marks_moves)


def _python(bot: Bot, hosting: Hosting) -> Launch:
    allowed = policy.python_module(hosting.seconds, hosting.memory)
    if hosting.python_path:  # packages such as NumPy make the system calls of a whole program
        allowed = policy.program(allowed.readable, hosting.seconds, hosting.memory)
    readable = (*allowed.readable, str(_PACKAGE), *hosting.python_path)
    allowed = replace(allowed, readable=readable, hidden=hosting.hidden, trusted=hosting.trusted)
    files, main = bot.files(hosting.source_limit)
    if not is_archive(bot.source):
        files, main = {bot.file_name: files[main]}, bot.file_name
    return _hosted(files, main, allowed, hosting)


def _function(bot: Bot, hosting: Hosting) -> Launch:
    allowed = replace(policy.python_module(hosting.seconds), address_space=None, trusted=True)
    path = tuple(str(Path(folder).absolute()) for folder in sys.path)
    code = b"import pickle\nvars().update(pickle.loads(%r))" % bot.source
    return _hosted(
        {bot.file_name: code}, bot.file_name, allowed, replace(hosting, python_path=path)
    )


def _hosted(files: Files, main: str, allowed: policy.Policy, hosting: Hosting) -> Launch:
    sent = {name: source.encode() for name, source in hosting.python_modules}
    host, path = hosting.python_host, hosting.python_path
    return python_modules.launch(host, allowed, files, main, sent, path)


def _cpp(bot: Bot, hosting: Hosting) -> Launch:
    if hosting.cpp_module:
        return hosting.cpp_module(bot, hosting)
    try:
        return _program(bot, hosting)
    except CompileError as error:
        lacks_main = bool(error.output) and b"main" not in bot.text
        raise replace(error, cause=_NEEDS_MAIN() if lacks_main else error.cause) from error


def _program(bot: Bot, hosting: Hosting) -> Launch:
    files, main = bot.files(hosting.source_limit)
    setup = Setup(hosting.memory + hosting.program_margin, hosting.trusted, hosting.threads)
    program = build_program(bot.language, files, main, setup)
    # It starts among its own files. Those are in a folder of their own, apart from other bots'.
    own = (str(kept_files(files)),) if len(files) > 1 else ()
    allowed = replace(program.confined(_program_policy([*own], hosting)), hidden=hosting.hidden)
    folder, built = Path(own[0] if own else "/"), (*program.built, *own)
    return commands.launch(program.command, allowed, folder, built, program.variables)


def _command(bot: Bot, hosting: Hosting) -> Launch:
    home, files = commands.home(bot.command), [*commands.named_files(bot.command), *bot.imports]
    if hosting.own_folder:
        files += [str(home), str(_PACKAGE.parent)]  # `pbrain-kletka` needs the latter
    allowed = replace(_program_policy(files, hosting), listable=(str(home),) if bot.imports else ())
    return commands.launch(bot.command, allowed, home if hosting.own_folder else Path("/"))


def _program_policy(files: list[str], hosting: Hosting) -> policy.Policy:
    allowed = policy.program(files, hosting.seconds, hosting.memory + hosting.program_margin)
    return replace(allowed, trusted=hosting.trusted)


_BUILDERS = {
    Kind.PYTHON: _python,
    Kind.FUNCTION: _function,
    Kind.CPP: _cpp,
    Kind.PROGRAM: _program,
    Kind.COMMAND: _command,
}
