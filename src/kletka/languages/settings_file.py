"""Reads a `languages.toml`: kletka's own, or one that adds to it."""

import re
import shlex
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from kletka.errors import InputError
from kletka.languages.language import Builder, Command, Language
from kletka.sandbox.policy import KB
from kletka.text import read_text

FORMAT = 1
PLACE = re.compile(r"(?<!\{)\{([a-z_]+)\}")

_SIZE_LIMIT = 256 * KB
_KEY = re.compile(r"[a-z][a-z0-9+#_-]{0,19}")
_TAKEN_KEYS = ("cmd", "builtin", "command", "function", "program", "cpp")  # other kinds of bot
_ANYWHERE = {"home", "kletka", "memory", "stack_kb", "threads", "path_separator"}
_OF_A_PROGRAM = {*_ANYWHERE, "folder", "main", "sources", "program", "prepared", "define"}
_PLACES = {
    "locate": set(),
    "reads": {"home", "kletka"},
    "variables": _ANYWHERE,
    "prepare": {*_ANYWHERE, "folder"},
    "build": {*_OF_A_PROGRAM, "each", "dialect"},
    "run": _OF_A_PROGRAM,
}
# All that a settings file may change in a language that has code of its own.
_NAMING = {"name", "suffixes", "aliases", "first_line"}


def read_languages(path: Path, known: Mapping[str, Language]) -> dict[str, Language]:
    """`known`, with the file's new rows and its changes to old ones."""
    text = read_text(str(path), _SIZE_LIMIT)
    try:
        rows = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error
    version = rows.pop("format", None)
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: its first line must be `format = {FORMAT}`")
    if version > FORMAT:
        raise InputError(
            f"{path} has format {version}, from a newer kletka; "
            f"this one reads up to {FORMAT}. Upgrade kletka"
        )
    table = dict(known)
    for key, row in rows.items():
        try:
            table[key.lower()] = _language(key.lower(), row, known)
        except ValueError as error:
            raise InputError(f"{path}: [{key}]: {error}") from error
    return table


def _language(key: str, row: object, known: Mapping[str, Language]) -> Language:
    if not isinstance(row, dict):
        raise ValueError("expected a language, under a heading such as [ruby]")
    if not _KEY.fullmatch(key) or key in _TAKEN_KEYS:
        raise ValueError("choose another key: up to 20 Latin letters and digits")
    fields = {name.lower(): _field(name.lower(), value, not known) for name, value in row.items()}
    language = known.get(key) or Language(key, key.capitalize(), (), key)
    if known and "builder" in fields:
        raise ValueError("builder is only for kletka's own languages")
    if language.builder is not Builder.COMMANDS and fields.keys() - _NAMING:
        raise ValueError(f"kletka builds {language.name} itself; give yours another key")
    language = replace(language, **fields)
    if not language.suffixes:
        raise ValueError('it needs its files\' suffixes, as in suffixes = [".rb"]')
    if language.builder is Builder.COMMANDS and not language.run:
        raise ValueError('it needs a command to start a program, as in run = "ruby {main}"')
    return language


def _field(name: str, value: object, is_ours: bool) -> Any:
    if name not in _FIELDS:
        raise ValueError(f"no key {name}; there are {', '.join(list(_FIELDS)[1:])}")
    if is_ours and _FIELDS[name] is _pattern:
        return value  # compiling them all would slow every command's start
    try:
        parsed = _FIELDS[name](value)
    except (ValueError, LookupError, OverflowError, RecursionError, re.error) as error:
        raise ValueError(f"{name}: {error}") from error
    if name in _PLACES and (unknown := {*PLACE.findall(str(value))} - _PLACES[name]):
        allowed = ", ".join(f"{{{place}}}" for place in sorted(_PLACES[name])) or "none"
        raise ValueError(f"{name} can't have {{{min(unknown)}}}; it may have {allowed}")
    return parsed


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError("expected text in quotes")
    return value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list) else [value]))


def _suffixes(value: object) -> tuple[str, ...]:
    words = re.findall(r"[\w+#-]+", " ".join(_texts(value)))
    return tuple(f".{word if word == 'C' else word.lower()}" for word in words)


def _command(value: object) -> Command:
    words = _texts(value) if isinstance(value, list) else tuple(shlex.split(_text(value)))
    if not 0 < len(words) <= 100:
        raise ValueError("a command has from 1 to 100 words")
    if signs := {"&&", "||", "|", ";", ">", "<"}.intersection(words):
        raise ValueError(f"no shell runs it, so it can't have {min(signs)}; build may be a list")
    return words


def _commands(value: object) -> tuple[Command, ...]:
    return tuple(map(_command, value if isinstance(value, list) else [value]))


def _pattern(value: object) -> str:
    re.compile(_text(value).encode())
    return str(re.compile(_text(value)).pattern)


def _pairs(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict) or len(value) > 20:
        raise ValueError('expected up to 20 pairs, as in { NAME = "value" }')
    return tuple((_text(name), _text(text)) for name, text in value.items())


def _replacements(value: object) -> tuple[tuple[str, str], ...]:
    for pattern, replacement in (pairs := _pairs(value)):
        re.sub(_pattern(pattern), replacement, "")
    return pairs


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("expected true or false")
    return value


def _megabytes(value: object) -> int:
    if type(value) is not int or not 0 <= value <= 4096:
        raise ValueError("expected a number of megabytes up to 4096")
    return value


_FIELDS: dict[str, Callable[[object], Any]] = {
    "builder": lambda value: Builder(_text(value)),
    **dict.fromkeys(("name", "code", "install", "example"), _text),
    "suffixes": _suffixes,
    "aliases": lambda value: tuple(map(str.lower, _texts(value))),
    **dict.fromkeys(("run", "locate"), _command),
    **dict.fromkeys(("build", "prepare"), _commands),
    "dialects": lambda value: _commands(value) or ((),),
    "variables": _pairs,
    **dict.fromkeys(("reads", "runtime_threads"), _texts),
    **dict.fromkeys(("first_line", "main", "probes", "memory_error", "error"), _pattern),
    "replace": _replacements,
    **dict.fromkeys(("utf8", "probes_network"), _flag),
    **dict.fromkeys(("runtime_memory", "reserved_memory"), _megabytes),
}
