# cython: annotation_typing=False, infer_types=True, auto_pickle=False
# distutils: language = c++
"""`known_calls.h` for the judge: the answers that it has given about paths."""

import os
from typing import Any

from kletka.sandbox.kernel import syscalls


class KnownCalls:
    _table: Any

    def __init__(self) -> None:
        for name, place in (syscalls.LOOKING | syscalls.OPENING).items():
            flags = place + 1 if name in ("open", "openat") else -1
            self._table.add_kind(syscalls.call_number(name), place, flags)

    def receive(self, listener: int, memory: int, notice: bytearray) -> bool:
        """Answers the calls that it knows. True if `notice` then holds another."""
        return bool(self._table.receive(listener, memory, notice))

    def remember(self, path: str, error: int) -> None:
        """The answer to the call that was last received, which is about this path."""
        self._table.remember(os.fsencode(path), error)
