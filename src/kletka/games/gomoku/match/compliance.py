"""Puts an engine through the Gomocup protocol, one command at a time, each in a fresh process."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kletka.games.gomoku.match.gomocup import Brain, quote
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import Cell, Rule, Rules
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.host import Launch
from kletka.sandbox.process import Process

_PATIENCE = 1.0  # seconds, for what takes no thought
_STONES = [Cell(7, 7), Cell(8, 8), Cell(6, 8)]


@dataclass(frozen=True)
class Finding:
    what: str
    needed: bool  # whether a tournament here depends on it
    problem: str | None


def examine(launch: Launch, rules: Rules, limits: Limits) -> Iterator[Finding]:
    for what, needed, size, trial in _TRIALS:
        process = Process(launch)
        try:
            brain = Brain(process, limits)
            brain.start(Rules(rules.rule if size is None else Rule.FREESTYLE, size or rules.size))
            trial(brain, size or rules.size)
        except Forfeit as forfeit:
            yield Finding(what, needed, forfeit.detail)
            if trial is _nothing and needed:
                return
        else:
            yield Finding(what, needed, None)
        finally:
            process.close()


def _nothing(brain: Brain, size: int) -> None:
    pass


def _legal_move(brain: Brain, size: int, moves: list[Cell]) -> Cell:
    cell = brain.move(moves)
    if cell in moves or min(cell) < 0 or max(cell) >= size:
        raise Forfeit("move", f"answered {cell.x},{cell.y}, which is taken or off the board")
    return cell


def _begin_and_turn(brain: Brain, size: int) -> None:
    first = _legal_move(brain, size, [])
    _legal_move(brain, size, [first, Cell((first.x + 1) % size, first.y)])


def _board(brain: Brain, size: int) -> None:
    _legal_move(
        brain, size, [Cell(x * size // 15, y * size // 15) for x, y in _STONES[: size // 5]]
    )


def _unknown_info(brain: Brain, size: int) -> None:
    brain.process.send(b"INFO no_such_key 1\r\n")
    _legal_move(brain, size, [])


def _answer(brain: Brain, command: bytes) -> bytes:
    brain.process.send(command + b"\r\n")
    deadline = time.monotonic() + _PATIENCE
    while (line := brain.process.receive(deadline)) is not None and time.monotonic() < deadline:
        if not line.upper().startswith((b"MESSAGE", b"DEBUG")):
            return line
    raise Forfeit("time", "no answer")


def _about(brain: Brain, size: int) -> None:
    if b'="' not in (line := _answer(brain, b"ABOUT")):
        raise Forfeit("move", f'answered {quote(line)}, not name="...", version="..."')


def _unknown_command(brain: Brain, size: int) -> None:
    if not (line := _answer(brain, b"NOSUCHCOMMAND")).startswith(b"UNKNOWN"):
        raise Forfeit("move", f"answered {quote(line)}")


def _restart(brain: Brain, size: int) -> None:
    _legal_move(brain, size, [])
    if not (line := _answer(brain, b"RESTART")).startswith(b"OK"):
        raise Forfeit("move", f"answered {quote(line)}")


def _end(brain: Brain, size: int) -> None:
    try:
        _answer(brain, b"END")
    except Forfeit as forfeit:
        if forfeit.detail.startswith("exited"):
            return
    raise Forfeit("time", f"didn't exit quietly within {_PATIENCE:g} s")


_TRIALS: list[tuple[str, bool, int | None, Callable[[Brain, int], None]]] = [
    ("START is answered OK", True, None, _nothing),
    ("BEGIN and TURN get legal moves in time", True, None, _begin_and_turn),
    ("BOARD gets a legal move in time", True, None, _board),
    ("an unknown INFO is ignored", False, None, _unknown_info),
    ("it plays on Gomocup's 20×20", False, 20, _board),
    ("ABOUT is answered", False, None, _about),
    ("an unknown command is answered UNKNOWN", False, None, _unknown_command),
    ("RESTART is answered OK", False, None, _restart),
    ("END makes it exit", False, None, _end),
]
