"""Joins a debugger in a trusted Python bot to the user's terminal.

The debugger prints to the bot's output. When it wants a command, the bot's host replies `PROMPT`.
The referee then shows that output, and sends `PROMPT`, a space and the line that the user types.
"""

import io
import os
import sys
from typing import Any

PROMPT = b"!debug"
_SHOWN_LIMIT = 64 << 10


class Terminal:
    """The referee's side, for one bot."""

    def __init__(self, output: int) -> None:
        self._output, self._shown = output, 0

    def ask_user(self) -> bytes:
        from kletka.sandbox.streams import read_at  # a host has no use for these
        from kletka.text import decode, printable

        size = os.fstat(self._output).st_size
        start = max(self._shown if self._shown <= size else 0, size - _SHOWN_LIMIT)
        printed = decode(read_at(self._output, size - start, start))
        print(printable(printed), end="", file=sys.stderr, flush=True)
        self._shown = size
        # Not sys.stdin, which a tournament's worker has closed. The next line is another's.
        with open(0, "rb", buffering=0, closefd=False) as keyboard:
            typed = keyboard.readline()
        return PROMPT + (b" " + typed.rstrip(b"\r\n") if typed else b"") + b"\n"


class Commands(io.RawIOBase):
    """The bot's side: its standard input, which is empty for all but a debugger."""

    def __init__(self, requests: io.BufferedIOBase, replies: int, held: bytearray) -> None:
        """The referee's requests that come ahead of a command are added to `held`."""
        self._requests, self._replies, self._held = requests, replies, held

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if "bdb" not in sys.modules:
            return 0
        sys.stdout.flush()
        os.write(self._replies, PROMPT + b"\n")
        while (line := self._requests.readline()) and not line.startswith(PROMPT):
            self._held += line
        command = line[len(PROMPT) + 1 :][: len(buffer)]
        buffer[: len(command)] = command
        return len(command)
