"""A line on standard error that shows long work going on."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A terminal's line is redrawn and then erased; a log gets a new one every few seconds."""
    live = sys.stderr.isatty()
    due = time.monotonic() + (0.3 if live else 2)
    pause = 0.1 if live else 10
    drawn = False

    def show(status: str) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            due, drawn = time.monotonic() + pause, live
            print(
                f"\r{status}\x1b[K" if live else f"{status}\n", end="", file=sys.stderr, flush=True
            )

    try:
        yield show
    finally:
        if drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
