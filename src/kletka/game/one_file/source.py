"""A game's file: runs it, and finds its class, settings, statement and built-in bots."""

import ast
import dataclasses
import inspect
import re
import sys
from functools import lru_cache
from types import ModuleType
from typing import Any

from kletka.game.one_file.mistakes import GameError, blaming_author, watchdog
from kletka.game.rules import Game

BOT_PREFIX = "bot_"
_NEEDED = ("start", "turn", "moves", "after", "result", "view")

Setting = bool | int | float | str


def is_game_file(source: bytes) -> bool:
    """Tells a game from a bot without running either."""
    has_class = re.search(rb"(?m)^class \w+\([\w.]*Game\)", source)
    return bool(has_class and b"kletka" in source and not re.search(rb"(?m)^def makemove", source))


def is_plain_bot(source: bytes) -> bool:
    """Whether it is written for the one-file games' interface, which doesn't say for which game."""
    return bool(re.search(rb"makemove\s*\([^,)]*\bview\b", source))


@lru_cache(maxsize=16)
def game_class(source: str, file_name: str) -> type[Game]:
    module = ModuleType(f"kletka_game_{abs(hash(source))}")
    sys.modules[module.__name__] = module  # where `dataclass` looks it up
    with blaming_author(file_name), watchdog(file_name):
        exec(compile(source, file_name, "exec", dont_inherit=True), vars(module))
    return class_in(module, file_name)


def class_in(module: ModuleType, file_name: str) -> type[Game]:
    """The one that no other extends."""
    games = {v for v in vars(module).values() if isinstance(v, type) and issubclass(v, Game)}
    last = [game for game in games - {Game} if not any(game in g.__mro__[1:] for g in games)]
    if len(last) != 1:
        raise GameError(
            f"{file_name}: a game's file has one subclass of kletka.game.Game, not {len(last)}"
        )
    (game,) = last
    if missing := [name for name in _NEEDED if getattr(game, name) is getattr(Game, name)]:
        raise GameError(f"{file_name}: {game.__name__} lacks the method {missing[0]}")
    for name in (*_NEEDED, "draw"):
        _require_parameters(getattr(game, name), getattr(Game, name), file_name)
    if "__init__" not in vars(game) and inspect.get_annotations(game):
        raise GameError(f"{file_name}: put @dataclass(frozen=True) above class {game.__name__}")
    return game


def _require_parameters(method: Any, model: Any, file_name: str) -> None:
    own, wanted = (list(inspect.signature(each).parameters) for each in (method, model))
    added = {"after": "random", "draw": "player"}.get(model.__name__)
    try:
        inspect.signature(method).bind(*wanted, **{name: None for name in own[2:] if name == added})
    except TypeError:
        place = f"{file_name}:{method.__code__.co_firstlineno}: {model.__name__}"
        raise GameError(f"{place} takes ({', '.join(own)}), not ({', '.join(wanted)})") from None


def default_settings(game: type[Game], file_name: str) -> dict[str, Setting]:
    """Fields of other types than these four keep their defaults."""
    fields: Any = dataclasses.fields(game) if dataclasses.is_dataclass(game) else ()
    for field in fields:
        if field.init and field.default is field.default_factory is dataclasses.MISSING:
            raise GameError(f"{file_name}: give the setting {field.name} a default")
    return {
        field.name: float(field.default) if field.type in (float, "float") else field.default
        for field in fields
        if field.init and type(field.default) in (bool, int, float, str)
    }


def title_and_statement(game: type[Game], language: str) -> tuple[str, str]:
    """A heading in the first line is the title."""
    written = game.translations.get(language) or game.__doc__ or ""
    text = "" if written.startswith(f"{game.__name__}(") else inspect.cleandoc(written)
    if heading := re.match(r"# +(.+)\n*", text):
        return heading[1].strip(), text[heading.end() :]
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", game.__name__), text


def bot_names(game: type[Game]) -> list[str]:
    """In the order in which they are written."""
    names = (name for each in reversed(game.__mro__) for name in vars(each))
    return [name.removeprefix(BOT_PREFIX) for name in names if name.startswith(BOT_PREFIX)]


@lru_cache(maxsize=16)
def without_bots(source: str) -> str:
    """What an entry may import: the rules, on the same lines, but not the author's bots."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name.startswith(BOT_PREFIX):
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            blank = [""] * ((node.end_lineno or first) - first)
            lines[first - 1 : node.end_lineno] = [
                lines[first - 1][: node.col_offset] + "pass",
                *blank,
            ]
    return "\n".join(lines)


@lru_cache(maxsize=16)
def needs_packages(source: str) -> bool:
    """Whether it imports more than the standard library and kletka."""
    names: list[str] = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return bool({name.partition(".")[0] for name in names} - {"kletka", *sys.stdlib_module_names})
