"""A package's YAML files, read so that a mistake is named with its file and key."""

import difflib
import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import yaml

from kletka.errors import InputError
from kletka.text import read_text

SIZE_LIMIT = 256 << 10
_NULL = ("", "~", "null")


@dataclass(frozen=True)
class Fields:
    """Every value is text, a list or a map: `name: 1984` is a name, and `no` is Norwegian."""

    path: Path
    values: Mapping[str, Any]
    prefix: str = ""

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise InputError(f"{self.path}: {self.prefix}{key}: {problem}")

    def allow_only(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                near = difflib.get_close_matches(key.lower(), known, 1)
                self.refuse(key, "unknown key" + "".join(f"; is it {name}?" for name in near))

    def section(self, key: str) -> "Fields":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            self.refuse(key, "expected `key: value` lines below it, indented")
        return Fields(self.path, _present(value), f"{self.prefix}{key}.")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str) or "\0" in value:
            self.refuse(key, "expected one value")
        return value.strip()

    def words(self, key: str) -> tuple[str, ...]:
        """A list, or words on one line."""
        value = self.values.get(key, "")
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list) or not all(isinstance(w, str) for w in words):
            self.refuse(key, "expected a list of words")
        if sum(map(len, words)) + len(words) > 16_000 or any("\0" in word for word in words):
            self.refuse(key, "at most 16,000 characters of text")
        return tuple(words)

    def number(self, key: str, default: float, most: float) -> float:
        if key not in self.values:
            return default
        value = _float(self.text(key))
        if not 0 < value <= most:
            self.refuse(key, f"expected a number above 0, up to {most:,}, not {self.text(key)!r}")
        return value

    def decimal(self, key: str, default: float) -> float:
        value = _float(self.text(key, str(default)))
        if not math.isfinite(value):
            self.refuse(key, f"expected a number, not {self.text(key)!r}")
        return value

    def interval(self, key: str) -> tuple[float, float] | None:
        """Its two ends, or one number for both."""
        if not (ends := [_float(word) for word in self.words(key)]):
            return None
        if len(ends) > 2 or not ends[0] <= ends[-1]:
            self.refuse(key, "expected a number, or the lowest and the highest")
        return ends[0], ends[-1]

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.text(key, default).lower()
        if key in self.values and value not in choices:
            self.refuse(key, f"expected one of {', '.join(choices)}, not {value!r}")
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = self.text(key, str(default)).lower()
        if value not in ("true", "false", "yes", "no"):
            self.refuse(key, f"expected true or false, not {value!r}")
        return value in ("true", "yes")


def read_fields(path: Path, expand: Callable[[bytes], bytes] | None = None) -> Fields:
    """No file is like an empty one."""
    text = read_utf8(path, SIZE_LIMIT) if path.exists() else ""
    try:
        values = yaml.load(expand(text.encode()) if expand else text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = "; the file has no-break spaces, which YAML takes for letters"
        hint = hint if "\xa0" in text else ""
        raise InputError(f"{path}{line}: {error.problem}{hint}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not YAML text, or nested too deeply") from error
    if values and not isinstance(values, dict):
        spaced = "; a colon needs a space after it" if re.search(r"\w:\w", text) else ""
        raise InputError(f"{path}: expected lines of the form `key: value`{spaced}")
    return Fields(path, _present(values or {}))


def read_utf8(path: Path, limit: int) -> str:
    """For settings, where a letter that was misread would go unnoticed."""
    text = re.sub(r"\r\n?", "\n", read_text(str(path), limit, "utf-8"))
    if (damage := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, damage) + 1
        raise InputError(f"{path}: line {line} is not UTF-8; save the file as UTF-8")
    return text


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in _NULL}


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would let the last of two equal keys win."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"{key.value} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)
