"""The page's data, in compressed parts that the browser unpacks only when a view needs them."""

import base64
import json
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def compact_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()  # a lone surrogate can't be written


def inert_json(value: object) -> str:
    """Without a `<`, nothing in it can end its element."""
    return compact_json(value).replace("<", r"\u003c")


class Parts(dict[str, str]):
    """By name, each as a zlib stream in base64."""

    size = 0

    def add_json(self, name: str, value: object) -> None:
        self.add_text(name, compact_json(value))

    def add_text(self, name: str, text: str) -> None:
        self._add(name, [text.encode()])

    def add_columns(self, name: str, columns: Iterable[NDArray[np.integer[Any]]]) -> None:
        """Equally long columns of 32-bit numbers. A column is its lowest bytes, then its next
        lowest and so on, which puts the zeros together."""
        planes = (column.astype("<i4").view(np.uint8).reshape(-1, 4).T for column in columns)
        self._add(name, (plane.tobytes() for plane in planes))

    def _add(self, name: str, pieces: Iterable[bytes]) -> None:
        stream = zlib.compressobj()
        packed = b"".join(map(stream.compress, pieces)) + stream.flush()
        self[name] = base64.b64encode(packed).decode()
        self.size += len(self[name])
