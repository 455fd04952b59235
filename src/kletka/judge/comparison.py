"""The format's default output validator: a comparison token by token."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count, islice
from operator import ne

from kletka.errors import InputError
from kletka.judge import causes
from kletka.messages import Message

_FLOAT = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_TOKEN, _SPACE = re.compile(rb"\S+"), re.compile(rb"(?:^|(?<=\S)(?!\S))\s*")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}
_QUOTED = 40


@dataclass(frozen=True)
class Comparison:
    case_sensitive: bool = False
    space_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None

    @classmethod
    def from_flags(cls, flags: Sequence[str]) -> "Comparison":
        tolerances: dict[str, float] = {}
        words = iter(flags)
        for word in words:
            if word in _TOLERANCES:
                value = _number(next(words, "").encode())
                if value is None or value < 0:
                    raise InputError(f"the validator's flag {word} needs a number, such as 1e-6")
                tolerances |= dict.fromkeys(_TOLERANCES[word], value)
            elif word not in ("case_sensitive", "space_change_sensitive"):
                raise InputError(f"the default validator has no flag {word!r}")
        return cls("case_sensitive" in flags, "space_change_sensitive" in flags, **tolerances)

    def difference(self, output: bytes, answer: bytes) -> Message | None:
        """Where and how the output is wrong."""
        if output == answer or (not self.space_sensitive and output.rstrip() == answer.rstrip()):
            return None
        found, wanted = output.split(), answer.split()
        for place in compress(count(), map(ne, found, wanted)):
            if not self._matches(found[place], wanted[place]):
                got, expected = _quoted_pair(found[place], wanted[place])
                line = _line(output, _TOKEN, place)
                return causes.WRONG_TOKEN(line=line, expected=expected, found=got)
        if len(found) < len(wanted):
            code = causes.SHORT_OUTPUT if found else causes.EMPTY_OUTPUT
            return code(expected=_quoted(wanted[len(found)]))
        if len(found) > len(wanted):
            line = _line(output, _TOKEN, len(wanted))
            return causes.EXTRA_TOKEN(line=line, found=_quoted(found[len(wanted)]))
        return _spacing(output, answer) if self.space_sensitive else None

    def _matches(self, token: bytes, answer: bytes) -> bool:
        tolerant = self.absolute is not None or self.relative is not None
        if tolerant and (wanted := _number(answer)) is not None:
            found = _number(token)
            allowed = max(self.absolute or 0, (self.relative or 0) * abs(wanted))
            return found is not None and abs(found - wanted) <= allowed
        return not self.case_sensitive and token.lower() == answer.lower()


def _spacing(output: bytes, answer: bytes) -> Message | None:
    for place, (found, wanted) in enumerate(
        zip(*map(_SPACE.findall, (output, answer)), strict=True)
    ):
        if found != wanted:
            got, expected = _quoted_pair(found, wanted)
            line = _line(output, _SPACE, place)
            return causes.WRONG_SPACE(line=line, expected=expected, found=got)
    return None


def _number(token: bytes) -> float | None:
    return value if _FLOAT.fullmatch(token) and math.isfinite(value := float(token)) else None


def _line(output: bytes, parts: re.Pattern[bytes], place: int) -> int:
    return output.count(b"\n", 0, next(islice(parts.finditer(output), place, None)).start()) + 1


def _quoted_pair(first: bytes, second: bytes) -> tuple[str, str]:
    """Long tokens are quoted from a little before they part."""
    parting = next(compress(count(), map(ne, first, second)), min(len(first), len(second)))
    start = parting - _QUOTED // 2 if parting >= _QUOTED else 0
    return _quoted(first, start), _quoted(second, start)


def _quoted(token: bytes, start: int = 0) -> str:
    shown = token[start : start + _QUOTED].decode(errors="replace")
    before, after = "..." if start else "", "..." if len(token) > start + _QUOTED else ""
    return repr(before + shown + after)
