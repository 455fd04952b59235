"""Writes a game's home testers, in the reader's language."""

import ast
import json
import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path

from kletka.game.arena_game import ArenaGame
from kletka.tester.home.extract import extract
from kletka.translation import gettext as _
from kletka.translation import language

_START = Path(__file__).with_name("start.py.in")
_MAIN = f"{__package__}.main.main"
_REPLACED = {
    "kletka.languages.python.runtime.fail": f"{__package__}.seat",
    "kletka.languages.python.runtime.reply": f"{__package__}.seat",
    "kletka.text.decode": f"{__package__}.words",
    "kletka.translation.gettext": f"{__package__}.words",
}


def home_testers(game: ArenaGame) -> dict[str, Callable[[], bytes]]:
    """By file name, what makes each."""
    return {**game.own_home_testers(), "tester.py": partial(python_tester, game)}


def python_tester(game: ArenaGame) -> bytes:
    setup = game.home_setup()
    rules = f"{setup.rules.__module__}.{setup.rules.__name__}"
    modules, sentences = _extracted(_MAIN, rules, *setup.library)
    settings = {
        "rules": rules,
        "arguments": setup.arguments,
        "game_modules": setup.modules,
        "source_limit": game.source_limit,
        "translations": {english: _(english) for english in sentences if _(english) != english},
    }
    parts = [
        _comment(game.viewer().title(language())),
        "OLD_PYTHON = " + repr(_("This tester needs Python 3.11 or later.")),
        f"SETTINGS = {_quoted(json.dumps(settings, ensure_ascii=False, indent=1))}",
        "MODULES = {",
        *(f"{name!r}: {_quoted(source)}," for name, source in modules.items()),
        "}",
        _START.read_text("utf-8"),
    ]
    return "\n".join(parts).encode()


@lru_cache(maxsize=8)
def _extracted(*wanted: str) -> tuple[dict[str, str], list[str]]:
    """The modules, and all their strings, among which are those to translate."""
    modules = extract(wanted, _REPLACED)
    return modules, _strings(modules.values())


def _strings(sources: Iterable[str]) -> list[str]:
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return sorted({value for value in values if value and isinstance(value, str)})


def _comment(title: str) -> str:
    words = _(
        "A tester of Python bots for the game {title}. Put it beside your bot and run it, or run "
        "`python tester.py my_bot.py`. It plays your bot, shows a game and explains a fault. "
        "Breakpoints in your bot work. You needn't read the rest: it is the referee's code."
    )
    lines = textwrap.wrap(" ".join(words.format(title=repr(title)).split()), 98)
    return "\n".join(["# coding: utf-8", *(f"# {line}" for line in lines), ""])


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("\r", "\\r")
    return f"'''{escaped}'''"
