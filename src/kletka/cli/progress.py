"""Progress on standard error: a bar in a terminal, and a line a minute in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances the bar."""
    if not sys.stderr.isatty():
        yield _every(60, done, lambda now: print(f"{title} {now}/{total}", file=sys.stderr))
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    # With no refreshing thread, it is safe to fork workers meanwhile.
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        task = bar.add_task(title, total=total, completed=done)
        draw = _every(0.1, done, lambda now: bar.refresh())

        def advance(steps: int) -> None:
            bar.advance(task, steps)
            draw(steps)

        yield advance
        bar.refresh()


def _every(seconds: float, done: int, show: Callable[[int], None]) -> Callable[[int], None]:
    shown = time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, shown
        done += steps
        if time.monotonic() > shown + seconds:
            shown = time.monotonic()
            show(done)

    return advance
