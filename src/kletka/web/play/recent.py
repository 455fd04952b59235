"""What the site remembers for its pages, within a bound."""

import secrets
import threading
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from kletka.errors import InputError


class Stoppable(Protocol):
    def stop(self) -> None: ...


_T = TypeVar("_T", bound=Stoppable)


class Recent(Generic[_T]):
    """Past `limit`, the one that was longest unused is stopped and forgotten."""

    def __init__(self, limit: int, when_gone: Callable[[], str]) -> None:
        self._limit, self._when_gone = limit, when_gone
        self._kept: dict[str, _T] = {}
        self._lock = threading.Lock()

    def add(self, item: _T) -> str:
        key = secrets.token_hex(8)
        with self._lock:
            self._kept[key] = item
            dropped = [self._kept.pop(old) for old in list(self._kept)[: -self._limit]]
        for old_item in dropped:
            old_item.stop()
        return key

    def get(self, key: str) -> _T:
        with self._lock:
            if key not in self._kept:
                raise InputError(self._when_gone())
            self._kept[key] = self._kept.pop(key)
            return self._kept[key]
