"""What kletka has to say, as data: a code and values. It becomes a sentence where it is shown.

Codes are stored, so one that was released keeps its meaning and its values' names.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from kletka.translation import gettext, in_language

_PLACE = re.compile(r"\{(\w+)\}")
_ENGLISH: dict[str, str] = {}


class Message(NamedTuple):
    code: str
    values: Mapping[str, Any]  # each is text, a number, a message, or a list of messages

    def __str__(self) -> str:
        if self.code not in _ENGLISH:  # from a newer kletka
            return " ".join([self.code, *map(_spelled, self.values.values())])
        if self.code == "lines" and isinstance(parts := self.values.get("text"), list):
            return "\n".join(map(str, parts))
        words = sentence(self.code)
        return _PLACE.sub(lambda place: _spelled(self.values.get(place[1], "?")), words)

    def text(self, language: str) -> str:
        with in_language(language):
            return str(self)

    def find(self, name: str) -> Any:
        """The value of this name, here or in a message within; or None."""
        inner = (value.find(name) for value in self.values.values() if isinstance(value, Message))
        return self.values.get(name, next((found for found in inner if found is not None), None))

    def with_texts(self, change: Callable[[str], str]) -> "Message":
        """With each value that is text changed, here and in the messages within."""
        return Message(self.code, {name: _changed(v, change) for name, v in self.values.items()})

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, **{name: _as_json(v) for name, v in self.values.items()}}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Message":
        return cls(stored["code"], {n: _from_json(v) for n, v in stored.items() if n != "code"})


class Phrase:
    """A sentence with `{places}` for values. Call it to get a message."""

    def __init__(self, code: str, english: str) -> None:
        if _ENGLISH.setdefault(code, english) != english:
            raise ValueError(f"two phrases have the code {code}")
        self.code = code

    def __call__(self, **values: object) -> Message:
        return Message(self.code, values)


_ENGLISH["verbatim"] = _ENGLISH["lines"] = "{text}"


def sentence(code: str) -> str:
    """A phrase in the reader's language, with its places not yet filled."""
    return gettext(_ENGLISH[code])


def verbatim(text: str) -> Message:
    """Words that aren't ours to translate, such as a compiler's."""
    return Message("verbatim", {"text": text})


def joined(messages: Iterable[Message]) -> Message:
    return Message("verbatim", {"text": list(messages)})


def lines(messages: Iterable[Message]) -> Message:
    return Message("lines", {"text": list(messages)})


def _spelled(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def _changed(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, Message):
        return value.with_texts(change)
    if isinstance(value, list):
        return [_changed(part, change) for part in value]
    return change(value) if isinstance(value, str) else value


def _as_json(value: object) -> object:
    if isinstance(value, Message):
        return value.as_json()
    return list(map(_as_json, value)) if isinstance(value, list) else value


def _from_json(value: Any) -> object:
    if isinstance(value, dict):
        return Message.from_json(value)
    return list(map(_from_json, value)) if isinstance(value, list) else value
