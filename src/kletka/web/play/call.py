"""The arguments of one call from the page: a JSON object, read field by field."""

import base64
import json
from collections.abc import Callable
from typing import Any, TypeVar

Answer = dict[str, Any]
Action = Callable[["Call"], Answer]

_T = TypeVar("_T", str, int, bool, dict[str, Any])


class MalformedCallError(Exception):
    """The page itself never sends such a call."""


class Call:
    def __init__(self, body: bytes) -> None:
        try:
            self._fields = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise MalformedCallError("the call is not JSON") from error
        if not isinstance(self._fields, dict):
            raise MalformedCallError("the call is not a JSON object")

    def get(self, name: str, kind: type[_T]) -> _T:
        value = self._fields.get(name)
        if not isinstance(value, kind):
            raise MalformedCallError(f"the call needs {name}, of type {kind.__name__}")
        return value

    def number(self, name: str, least: int, most: int) -> int:
        if not least <= (value := self.get(name, int)) <= most:
            raise MalformedCallError(f"{name} must be from {least} to {most}")
        return value

    def file(self, name: str) -> bytes:
        try:
            return base64.b64decode(self.get(name, str), validate=True)
        except ValueError as error:
            raise MalformedCallError(f"{name} is not base64") from error
