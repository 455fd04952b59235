"""Puts an engine through the Gomocup protocol, one command at a time, each in a fresh process."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache

from kletka.games.gomoku.match.gomocup import Brain, quote
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import Cell, Rule, Rules
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.host import Launch
from kletka.sandbox.process import Process

Trial = Callable[[Brain, int], None]

_PATIENCE = 1.0  # seconds, for what takes no thought
_STONES = [Cell(7, 7), Cell(8, 8), Cell(6, 8)]


@dataclass(frozen=True)
class Finding:
    what: str
    needed: bool  # whether a tournament here depends on it
    problem: str | None


def examine(launch: Launch, rules: Rules, limits: Limits) -> Iterator[Finding]:
    line_end = b"\r\n" if needs_cr(launch, rules, limits) else b"\n"
    for what, needed, size, trial in _TRIALS:
        tried = rules if size is None else Rules(Rule.FREESTYLE, size)
        yield Finding(what, needed, problem := _try(trial, launch, tried, limits, line_end))
        if problem and trial is _nothing:
            return


@lru_cache(maxsize=4096)
def needs_cr(launch: Launch, rules: Rules, limits: Limits) -> bool:
    """Whether the engine can play if its lines end with CR LF, and can't if they end with LF."""
    quick = replace(limits, move_time=0.1, match_time=math.inf, tolerance=_PATIENCE)

    def plays(line_end: bytes) -> bool:
        return not _try(_board_and_turn, launch, rules, quick, line_end)

    return not plays(b"\n") and plays(b"\r\n")


def _try(trial: Trial, launch: Launch, rules: Rules, limits: Limits, line_end: bytes) -> str | None:
    with closing(Process(launch)) as process:
        try:
            brain = Brain(process, limits, line_end)
            brain.start(rules)
            trial(brain, rules.size)
        except Forfeit as forfeit:
            return forfeit.detail
    return None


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


def _board_and_turn(brain: Brain, size: int) -> None:
    moves = [Cell(size // 2, size // 2)]
    moves.append(_legal_move(brain, size, moves))
    corners = (Cell(size - 1, size - 1), Cell(size - 1, 0))
    _legal_move(brain, size, [*moves, next(cell for cell in corners if cell not in moves)])


def _unknown_info(brain: Brain, size: int) -> None:
    brain.send(b"INFO no_such_key 1\n")
    _legal_move(brain, size, [])


def _answer(brain: Brain, command: bytes) -> bytes:
    brain.send(command + b"\n")
    for line in brain.lines(_PATIENCE):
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


_TRIALS: list[tuple[str, bool, int | None, Trial]] = [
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
