"""Builds each kind of Battleship bot into something that the sandbox can start."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from kletka.arena.bots import Bot, Kind
from kletka.sandbox import compiler, cpp, policy, program
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.host import Launch, python_launch

_FOLDER = Path(__file__).parent
_PYTHON_HOST = "kletka.games.battleship.python_host"
_INTERFACE = b"the contest's interface"
_INTERFACE_HINT = (
    b"error: a module must define `void init(tfield &field)`, where tfield is char[10][10], and "
    b"`void makemove(char result, int m, tmove moves[], int &r, int &c)`\n"
)


@lru_cache(maxsize=4096)
def launch(bot: Bot, seconds: float, *, trusted: bool, sanitized: bool) -> Launch | CompileError:
    try:
        if bot.kind is Kind.COMMAND:
            allowed = policy.program(program.named_files(bot.command), seconds)
            return program.launch(bot.command, replace(allowed, trusted=trusted))
        if bot.kind is Kind.PYTHON:
            allowed = replace(policy.python_module(seconds), trusted=trusted)
            return python_launch(_PYTHON_HOST, allowed, bot.file_name, bot.code())
        return _cpp_module(bot, seconds, trusted, sanitized)
    except CompileError as error:
        message = cpp.with_file_name(error.message, bot.file_name)
        at_interface = message.startswith(_INTERFACE)
        return CompileError(_INTERFACE_HINT * at_interface + message)


def library(bot: Bot, *, trusted: bool, sanitized: bool = False) -> Path:
    entry_points = (_FOLDER / "entry_points.h").read_bytes()
    return cpp.build_module(bot.code(), entry_points, sanitized=sanitized, trusted=trusted)


def _cpp_module(bot: Bot, seconds: float, trusted: bool, sanitized: bool) -> Launch:
    built, host = library(bot, trusted=trusted, sanitized=sanitized), _cpp_host(trusted, sanitized)
    if sanitized:
        allowed = policy.sanitized_module(built, host, seconds)
    else:
        allowed = policy.cpp_module(built, seconds)
    return Launch((str(host),), replace(allowed, trusted=trusted), bytes(built))


@cache
def _cpp_host(trusted: bool, sanitized: bool) -> Path:
    flags = ["-O1", *cpp.SANITIZERS] if sanitized else ["-O2"]
    # It exports `rand` and its kin, and loads ahead the libraries that modules use.
    flags += ["-rdynamic", "-Wl,--no-as-needed", "-lm", "-ldl"]
    return compiler.build_host(_FOLDER / "host.cpp", flags, trusted=trusted)
