"""A game's file: runs it, and finds its class, settings, statement and built-in bots."""

import ast
import dataclasses
import inspect
import math
import re
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from kletka.game.one_file.mistakes import GameError, RuleError, blaming_author, watchdog
from kletka.game.rules import Game
from kletka.translation import gettext as _

BOT_PREFIX = "bot_"
BUNDLED_GAMES = str(Path(__file__).parents[2] / "games")
_NEEDED = ("start", "turn", "moves", "after", "result", "view")
_OPTIONAL_PARAMETERS = {"after": "random", "draw": "player"}
_ENCODING_LINE = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")

Setting = bool | int | float | str


def normalised(text: str) -> str:
    """As the source is stored and sent to bots: in UTF-8, whatever it was saved in."""
    return _ENCODING_LINE.sub(r"\1utf-8", re.sub(r"\r\n?", "\n", text))


def is_game_file(source: bytes) -> bool:
    """Tells a game from a bot without running either."""
    bases = b" ".join(re.findall(rb"(?m)^class [^(:]+\(([^)]*)\)", source))
    games = {b"Game", *re.findall(rb"kletka\.games\.\w+ import (\w+)", source)}
    has_class = b"kletka" in source and not games.isdisjoint(re.findall(rb"\w+", bases))
    return has_class and not re.search(rb"(?m)^(def )?makemove\b", source)


def is_bundled(source: str) -> bool:
    return any(source == path.read_text("utf-8") for path in Path(BUNDLED_GAMES).glob("[a-z]*.py"))


def is_plain_bot(source: bytes) -> bool:
    """Whether it is written for the one-file games' interface, which doesn't say for which game."""
    return bool(re.search(rb"(?i)make_?move\s*\([^,)]*\bview\b", source))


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
        found = _(" and ").join(sorted(game.__name__ for game in last)) or _("none")
        raise GameError(
            _(
                "{file_name}: a game's file has one subclass of kletka.game.Game, but this "
                "has {found}"
            ).format(file_name=file_name, found=found)
        )
    (game,) = last
    if problem := next(_problems(game), None):
        raise GameError(f"{file_name}: {problem}")
    with blaming_author(file_name):
        for name in (*_NEEDED, "draw", "parse"):
            _require_parameters(game, name, list(inspect.signature(getattr(Game, name)).parameters))
        for name in bot_names(game):
            _require_parameters(game, BOT_PREFIX + name, ["self", "view", "moves"])
    return game


def _problems(game: type[Game]) -> Iterator[str]:
    if "__init__" not in vars(game) and inspect.get_annotations(game):
        yield _("put @dataclass(frozen=True) above class {name}").format(name=game.__name__)
    for field in _fields(game):
        if inspect.isfunction(vars(Game).get(field.name)):
            yield _("{name} is the name of a method; rename the setting").format(name=field.name)
        if field.default is field.default_factory is dataclasses.MISSING:
            yield _("give the setting {name} a default").format(name=field.name)
    for name in (*_NEEDED, "draw", "parse"):
        method = inspect.unwrap(getattr(game, name))
        if not hasattr(method, "__code__") or (name in _NEEDED and method is getattr(Game, name)):
            yield _("{game} lacks the method {name}").format(game=game.__name__, name=name)
    texts = game.translations
    if not (isinstance(texts, Mapping) and all(isinstance(text, str) for text in texts.values())):
        yield _('write translations as {"ru": "the statement in Russian"}')


def _require_parameters(game: type[Game], name: str, wanted: list[str]) -> None:
    method, optional = getattr(game, name), _OPTIONAL_PARAMETERS.get(name)
    own = list((signature := inspect.signature(method)).parameters)
    if isinstance(inspect.getattr_static(game, name), staticmethod | classmethod):
        wanted = wanted[1:]
    try:
        signature.bind(*wanted, **{each: None for each in own if each == optional})
    except TypeError:
        hint = (
            _("; it may add only `{optional}`").format(optional=optional)
            if optional and len(own) > len(wanted)
            else ""
        )
        problem = _("takes ({own}), not ({wanted})")
        problem = problem.format(own=", ".join(own), wanted=", ".join(wanted))
        raise RuleError(method, problem + hint) from None


def _fields(game: Any) -> list[dataclasses.Field[Any]]:
    fields = dataclasses.fields(game) if dataclasses.is_dataclass(game) else ()
    return [field for field in fields if field.init]


def field_values(rules: Game) -> dict[str, object]:
    """Of its settings, and of the other fields too."""
    return {field.name: getattr(rules, field.name) for field in _fields(rules)}


def default_settings(game: type[Game]) -> dict[str, Setting]:
    """Other fields keep their defaults."""
    settings: dict[str, Setting] = {}
    for field in _fields(game):
        kind, value = type(field.default), cast(Any, field.default)
        if field.name.startswith("_") or (kind is float and not math.isfinite(value)):
            continue
        if kind in (bool, int, float, str):
            is_float = kind is int and field.type in (float, "float")
            settings[field.name] = float(value) if is_float else value
    return settings


def title_and_statement(game: type[Game], language: str) -> tuple[str, str]:
    """A heading in the first line is the title. A class with no statement inherits one."""
    text = ""
    for each in game.__mro__:
        own = vars(each).get("translations", {}).get(language) or each.__doc__ or ""
        # `dataclass` makes up a docstring from the class's name and fields.
        if issubclass(each, Game) and each is not Game and not own.startswith(f"{each.__name__}("):
            text = text or inspect.cleandoc(own)
    if heading := re.match(r"# +(.+)\n*", text):
        return heading[1].strip(), text[heading.end() :]
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", game.__name__), text


def bot_names(game: type[Game]) -> list[str]:
    """In the order in which they are written."""
    names = dict.fromkeys(name for each in reversed(game.__mro__) for name in vars(each))
    return [
        name.removeprefix(BOT_PREFIX)
        for name in names
        if name.startswith(BOT_PREFIX) and hasattr(inspect.unwrap(getattr(game, name)), "__code__")
    ]


def lower_bots(game: type[Game]) -> list[str]:
    """All but the last, which is the strongest, and but those that call it."""
    methods = {name: getattr(game, BOT_PREFIX + name) for name in bot_names(game)}
    strongest = methods.popitem()[1].__name__ if methods else ""
    return [name for name, method in methods.items() if strongest not in method.__code__.co_names]


@lru_cache(maxsize=16)
def without_bots(source: str, kept: tuple[str, ...] = ()) -> str:
    """What an entry may import: the rules, on the same lines, but not the author's bots."""
    lines = source.split("\n")
    classes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef))
    for node in (member for each in classes for member in each.body):
        if isinstance(node, ast.FunctionDef) and node.name.startswith(BOT_PREFIX):
            if node.name.removeprefix(BOT_PREFIX) in kept:
                continue
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            blank = [""] * ((node.end_lineno or first) - first)
            lines[first - 1 : node.end_lineno] = [
                lines[first - 1][: node.col_offset] + "pass",
                *blank,
            ]
    return "\n".join(lines)


def _imports(source: str) -> Iterator[tuple[str, int]]:
    """Full names, each with its line."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((package + alias.name, node.lineno) for alias in node.names)


@lru_cache(maxsize=16)
def needs_packages(source: str) -> bool:
    """Whether it imports more than the standard library and kletka."""
    packages = {name.partition(".")[0] for name, _line in _imports(source)}
    return bool(packages - {"kletka", *sys.stdlib_module_names})


def require_whole(source: str, file_name: str) -> None:
    """The stored file must hold all the rules, and entries can't read the bundled games."""
    for name, line in _imports(source):
        if name.startswith("kletka.games."):
            problem = _(
                "a game can't import a bundled one; copy its file from {folder}, and change the "
                "copy"
            )
            raise GameError(f"{file_name}:{line}: {problem.format(folder=BUNDLED_GAMES)}")
