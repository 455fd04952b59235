"""Builds a contest module, and the host that calls it."""

from pathlib import Path

from kletka.arena.bots import Bot
from kletka.arena.launcher import Hosting
from kletka.sandbox import compiler, cpp, policy
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.host import Launch

_FOLDER = Path(__file__).parent
_INTERFACE = b"the contest's interface"
_INTERFACE_HINT = (
    b"error: a module must define `void init(tfield &field)`, where tfield is char[10][10], and "
    b"`void makemove(char result, int m, tmove moves[], int &r, int &c)`\n"
)


def library(bot: Bot, *, trusted: bool, sanitized: bool = False) -> Path:
    entry_points = (_FOLDER / "entry_points.h").read_bytes()
    try:
        return cpp.build_module(bot.code(), entry_points, sanitized=sanitized, trusted=trusted)
    except CompileError as error:
        if error.message.startswith(_INTERFACE):
            raise CompileError(_INTERFACE_HINT + error.message) from error
        raise


def plain(bot: Bot, hosting: Hosting) -> Launch:
    built, host = library(bot, trusted=hosting.trusted), _host(["-O2"], hosting)
    allowed = policy.cpp_module(built, hosting.seconds, hosting.memory)
    return Launch((str(host),), allowed, bytes(built), (str(host), str(built)))


def sanitized(bot: Bot, hosting: Hosting) -> Launch:
    built = library(bot, trusted=hosting.trusted, sanitized=True)
    host = _host(["-O1", *cpp.SANITIZERS], hosting)
    allowed = policy.sanitized_module(built, host, hosting.seconds)
    return Launch((str(host),), allowed, bytes(built), (str(host), str(built)))


def _host(flags: list[str], hosting: Hosting) -> Path:
    # It exports `rand` and its kin, and loads ahead the libraries that modules use.
    flags = [*flags, "-rdynamic", "-Wl,--no-as-needed", "-lm", "-ldl"]
    return compiler.build_host(_FOLDER / "host.cpp", flags, trusted=hosting.trusted)
