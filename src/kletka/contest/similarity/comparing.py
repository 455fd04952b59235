"""The job that compares a running contest's entries, and the file in which it leaves the pairs.

It takes too long for a page. The file is only a cache: one that can't be read is made again.
"""

import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec
from django.db.models import Max
from django.utils import timezone

from kletka.contest.apps import config
from kletka.contest.models import Entry
from kletka.contest.similarity.pairs import Pair, similar_pairs

_PAUSE_SECONDS = 15 * 60  # between comparisons that nobody has asked for


@dataclass(frozen=True)
class Comparison:
    at: datetime
    last_entry: int
    pairs: list[Pair]

    def is_current(self) -> bool:
        return self.last_entry == _last_entry()


def latest() -> Comparison | None:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Comparison)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def ask() -> None:
    _request().touch()


def is_asked() -> bool:
    return _request().exists()


class Comparer:
    def __init__(self) -> None:
        self._due = time.monotonic() + _PAUSE_SECONDS

    def step(self) -> None:
        if not is_asked() and time.monotonic() < self._due:
            return
        if is_asked() or not ((last := latest()) and last.is_current()):
            comparison = Comparison(timezone.now(), _last_entry(), similar_pairs())
            (written := _file().with_suffix(".new")).write_bytes(msgspec.json.encode(comparison))
            written.replace(_file())
            _request().unlink(missing_ok=True)
        self._due = time.monotonic() + _PAUSE_SECONDS


def _last_entry() -> int:
    return Entry.objects.filter(entrant__is_staff=False).aggregate(last=Max("pk"))["last"] or 0


def _file() -> Path:
    return config().path("similar.json")


def _request() -> Path:
    return config().path("similar.asked")
