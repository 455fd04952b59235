"""Hosts Python modules: turns the referee's lines into calls of `makemove(view, moves)`."""

import inspect
import reprlib
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from itertools import islice

import kletka.game  # noqa: F401 - loaded once, and not in every game
from kletka.game.one_file.phrases import NOT_A_MOVE
from kletka.languages.python import runtime
from kletka.languages.python.runtime import Module, fail, reply

# The modules that come with each bot: the game's file, and one with `game`, its instance.
RULES_MODULE, SETTINGS_MODULE = "kletka_rules", "kletka_settings"


def serve() -> None:
    runtime.serve(play, ["makemove"])


def play(module: Module, requests: Iterator[str]) -> str | None:
    wants_rules = "game" in _parameters(module.makemove)[2:]
    rules = {"game": import_module(SETTINGS_MODULE).game} if wants_rules else {}
    for request in requests:
        if request.startswith("init"):
            return request
        _, view_lines, move_count = request.split()
        view = "\n".join(islice(requests, int(view_lines)))
        move = module.makemove(view, list(islice(requests, int(move_count))), **rules)
        text = "" if move is None else str(move).strip()
        if not (text and text.isprintable()):
            fail("move", NOT_A_MOVE(answer=reprlib.repr(move)))
        reply(text)
    return None


def _parameters(function: Callable[..., object]) -> Sequence[str]:
    if inspect.isfunction(function) and not hasattr(function, "__wrapped__"):  # far quicker
        code = function.__code__
        return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return list(inspect.signature(function).parameters)
