"""A game's own mistakes, which are its author's and never a bot's."""

import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from types import FrameType

from kletka.errors import InputError

STEP_SECONDS = 10


class GameError(InputError):
    """Names the file and the line."""


class RuleError(Exception):
    """A method of the game returned what it may not."""

    def __init__(self, method: Callable[..., object], problem: str) -> None:
        super().__init__(problem)
        self.code = method.__code__


@contextmanager
def blaming_author(file_name: str, moves: Sequence[str] = ()) -> Iterator[None]:
    """Around the game's code, whose prints go to standard error. `moves` may grow meanwhile."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except RuleError as error:
        place = f"{file_name}:{error.code.co_firstlineno}: {error.code.co_name}"
        raise GameError(f"{place} {error}{_after(moves)}") from error
    except SyntaxError as error:
        raise GameError(f"{file_name}:{error.lineno}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        if not (own := [frame for frame in frames if frame.filename == file_name]):
            raise
        summary = traceback.format_exception_only(error)[-1].strip()[:500]
        place = f"{file_name}:{own[-1].lineno}: in {own[-1].name}"
        raise GameError(f"{place}: {summary}{_after(moves)}") from error


@contextmanager
def watchdog(file_name: str, moves: Sequence[str] = ()) -> Iterator[None]:
    """Breaks off the game's code if it spends too long on one move, where there is a timer."""
    if not _has_timer():
        yield
        return
    seen, seconds = len(moves), 0

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal seen, seconds
        in_game = any(f.f_code.co_filename == file_name for f, _ in traceback.walk_stack(frame))
        seen, seconds = len(moves), seconds + 1 if in_game and seen == len(moves) else 0
        if seconds >= STEP_SECONDS:
            raise TimeoutError(f"still running after {STEP_SECONDS} s")

    handler = signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)


def _has_timer() -> bool:
    """Only the main thread has, and not in the sandbox, which has a time limit of its own."""
    try:
        is_free = signal.getitimer(signal.ITIMER_REAL)[0] == 0
    except OSError:
        return False
    return is_free and threading.current_thread() is threading.main_thread()


def _after(moves: Sequence[str]) -> str:
    if not moves:
        return ""
    earlier = "..., " if len(moves) > 20 else ""
    return f" (after move {len(moves)}: {earlier}{', '.join(moves[-20:])})"
