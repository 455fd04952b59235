"""A game's own mistakes, which are its author's and never a bot's."""

import _thread
import inspect
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import PurePath
from types import CodeType, FrameType

from kletka.errors import InputError
from kletka.game.rules import Game
from kletka.translation import gettext as _

STEP_SECONDS = 10

_Handler = Callable[[int, FrameType | None], None]


class GameError(InputError):
    """Names the file and the line."""


class RuleError(Exception):
    """A method of the game breaks the interface's rules."""

    def __init__(self, method: Callable[..., object], problem: str) -> None:
        code = inspect.unwrap(method).__code__
        super().__init__(f"{_place(code, code.co_firstlineno)}: {code.co_name} {problem}")


def unrepeatable(problem: str) -> str:
    """Adds the cure for a game that doesn't go the same way twice."""
    cure = _("take all chance from `random`, and don't depend on a set's order")
    return f"{problem}; {cure}"


@contextmanager
def blaming_author(file_name: str, moves: Sequence[str] = ()) -> Iterator[None]:
    """Around the game's code, whose prints go to standard error. `moves` may grow meanwhile."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except RuleError as error:
        raise GameError(f"{error}{_after(moves)}") from error
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename in (file_name, None):
            raise GameError(f"{file_name}:{error.lineno or 1}: {error.msg}") from error
        if not (lines := _games_lines(traceback.walk_tb(error.__traceback__), file_name)):
            raise
        summary = traceback.format_exception_only(error)[-1].strip()[:500]
        raise GameError(f"{lines[-1]}: {summary}{_after(moves)}") from error


@contextmanager
def watchdog(file_name: str, moves: Sequence[str] = ()) -> Iterator[None]:
    """Breaks off the game's code if it spends too long on one move, where there is a timer."""
    if not _has_timer():
        yield
        return
    seen, seconds = len(moves), 0

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal seen, seconds
        in_game = bool(_games_lines(traceback.walk_stack(frame), file_name))
        seen, seconds = len(moves), seconds + 1 if in_game and seen == len(moves) else 0
        if seconds >= STEP_SECONDS:
            raise TimeoutError(_("still running after {seconds} s").format(seconds=STEP_SECONDS))

    with (_ticks_by_thread if sys.platform == "win32" else _ticks_by_timer)(tick):
        yield


@contextmanager
def _ticks_by_timer(tick: _Handler) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _ticks_by_thread(tick: _Handler) -> Iterator[None]:
    """Windows has no timer's signal. It never sends SIGTERM, so a thread imitates that."""
    is_over = threading.Event()

    def send_ticks() -> None:
        while not is_over.wait(1):
            _thread.interrupt_main(signal.SIGTERM)

    handler = signal.signal(signal.SIGTERM, tick)
    (sender := threading.Thread(target=send_ticks, daemon=True)).start()
    try:
        yield
    finally:
        is_over.set()
        sender.join()
        signal.signal(signal.SIGTERM, handler)


def _games_lines(stack: Iterable[tuple[FrameType, int]], file_name: str) -> list[str]:
    """Those in its file; or in its methods, for a game that was defined in a notebook."""
    in_file, in_methods = [], []
    for frame, line in stack:
        code = frame.f_code
        place = _("{place}: in {function}").format(place=_place(code, line), function=code.co_name)
        if code.co_filename == file_name:
            in_file.append(place)
        elif isinstance(frame.f_locals.get("self"), Game):
            in_methods.append(place)
    return in_file or in_methods


def _place(code: CodeType, line: int) -> str:
    name = PurePath(code.co_filename).name
    return _("line {line}").format(line=line) if name.startswith("<") else f"{name}:{line}"


def _has_timer() -> bool:
    """Only the main thread has, and not in the sandbox, which has a time limit of its own."""
    try:
        if sys.platform == "win32":
            is_free = signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
        else:
            is_free = signal.getitimer(signal.ITIMER_REAL)[0] == 0
    except OSError:
        return False
    return is_free and threading.current_thread() is threading.main_thread()


def _after(moves: Sequence[str]) -> str:
    if not moves:
        return ""
    earlier = "..., " if len(moves) > 20 else ""
    words = _("after move {number}: {moves}")
    return f" ({words.format(number=len(moves), moves=earlier + ', '.join(moves[-20:]))})"
