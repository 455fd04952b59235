"""Puts an engine through the Gomocup protocol, one command at a time, each in a fresh process."""

import math
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache

from kletka.games.gomoku.match.gomocup import START_SECONDS, Brain, quote
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.match.swap2 import stones_to_add
from kletka.games.gomoku.rules import Cell, Rule, Rules
from kletka.messages import Message, Phrase, verbatim
from kletka.sandbox.faults import EXITED, Forfeit
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.process import Process

Trial = Callable[[Brain, int], None]

_REPLY_SECONDS = 1.0  # for a command that needs no search

_PASSED = Phrase("trial-passed", "ok       {trial}")
_FAILED = Phrase("trial-failed", "FAILED   {trial}: {fault}")
_WARNING = Phrase("trial-warning", "warning  {trial}: {fault}")
_BOARD = Phrase("trial-board", "BOARD gets a legal move in time")
_ILLEGAL = Phrase("trial-illegal", "answered {x},{y}, which is taken or off the board")
_NO_ANSWER = Phrase("trial-no-answer", "no answer")
_ANSWERED = Phrase("trial-answered", "answered {answer}")
_NO_NAME = Phrase("trial-no-name", 'answered {answer}, not name="...", version="..."')
_NO_EXIT = Phrase("trial-no-exit", "didn't exit quietly within {seconds} s")


def examine(
    launch: Launch, rules: Rules, limits: Limits, *, has_openings: bool, has_swap2: bool
) -> tuple[bool, list[Message]]:
    """Whether it can play in a tournament here, and a line on each trial."""
    line_end = b"\r\n" if needs_cr(launch, rules, limits) else b"\n"
    can_play, lines = True, []
    for what, needed, size, trial in _TRIALS + (_SWAP2_TRIALS if has_swap2 else []):
        tried = rules if size is None else Rules(Rule.FREESTYLE, size)
        if (fault := _try(trial, launch, tried, limits, line_end)) is None:
            lines.append(_PASSED(trial=what()))
            continue
        fails = needed or (has_openings and what is _BOARD)
        lines.append((_FAILED if fails else _WARNING)(trial=what(), fault=fault))
        can_play &= not fails
        if trial is _nothing:
            break
    return can_play, [*lines, verbatim("")]


def answers_start(launch: Launch) -> bool:
    """Greets a program in this protocol and in the other games', and sees which it answers."""
    with closing(Process(launch)) as process, suppress(Forfeit):
        brain = Brain(process, Limits())
        brain.send(b"START 15\ninit 1\n")
        for line in brain.lines(START_SECONDS):
            if line.strip().upper().startswith((b"OK", b"ERROR")):
                return True
            if re.fullmatch(rb"[.#\s]+|\d+[ ]\d+\s*", line):
                break
    return False


@lru_cache(maxsize=4096)
def needs_cr(launch: Launch, rules: Rules, limits: Limits) -> bool:
    """Whether the engine can play if its lines end with CR LF, and can't if they end with LF."""
    quick = replace(limits, move_time=0.1, match_time=math.inf, tolerance=_REPLY_SECONDS)

    def plays(line_end: bytes) -> bool:
        return not _try(_board_and_turn, launch, rules, quick, line_end)

    return not plays(b"\n") and plays(b"\r\n")


def _try(
    trial: Trial, launch: Launch, rules: Rules, limits: Limits, line_end: bytes
) -> Message | None:
    with closing(Process(launch)) as process:
        try:
            brain = Brain(process, limits, line_end)
            brain.start(rules)
            trial(brain, rules.size)
        except Forfeit as forfeit:
            return forfeit.message
    return None


def _nothing(brain: Brain, size: int) -> None:
    pass


def _legal_move(brain: Brain, size: int, moves: list[Cell]) -> Cell:
    cell = brain.move(moves)
    if cell in moves or min(cell) < 0 or max(cell) >= size:
        raise Forfeit("move", _ILLEGAL(x=cell.x, y=cell.y))
    return cell


def _begin_and_turn(brain: Brain, size: int) -> None:
    first = _legal_move(brain, size, [])
    _legal_move(brain, size, [first, Cell((first.x + 1) % size, first.y)])


def _board(brain: Brain, size: int) -> None:
    centre = size // 2
    _legal_move(brain, size, [Cell(centre + x, centre + y) for x, y in ((0, 0), (1, 1), (-1, 1))])


def _board_and_turn(brain: Brain, size: int) -> None:
    moves = [Cell(size // 2, size // 2), Cell(0, size - 1)]
    moves.append(_legal_move(brain, size, moves))
    corners = (Cell(size - 1, size - 1), Cell(size - 1, 0))
    _legal_move(brain, size, [*moves, next(cell for cell in corners if cell not in moves)])


def _swap2(brain: Brain, size: int) -> None:
    stones = stones_to_add(brain, size, [])
    stones_to_add(brain, size, stones)
    corners = [Cell(x, y) for x in (0, size - 1) for y in (0, size - 1)]
    stones_to_add(brain, size, [*corners, Cell(size // 2, size // 2)])


def _unknown_info(brain: Brain, size: int) -> None:
    brain.send(b"INFO no_such_key 1\n")
    _legal_move(brain, size, [])


def _answer(brain: Brain, command: bytes) -> bytes:
    brain.send(command + b"\n")
    for line in brain.lines(_REPLY_SECONDS):
        if not line.upper().startswith((b"MESSAGE", b"DEBUG")):
            return line
    raise Forfeit("time", _NO_ANSWER())


def _about(brain: Brain, size: int) -> None:
    if b'="' not in (line := _answer(brain, b"ABOUT")):
        raise Forfeit("move", _NO_NAME(answer=quote(line)))


def _unknown_command(brain: Brain, size: int) -> None:
    if not (line := _answer(brain, b"NOSUCHCOMMAND")).startswith(b"UNKNOWN"):
        raise Forfeit("move", _ANSWERED(answer=quote(line)))


def _restart(brain: Brain, size: int) -> None:
    _legal_move(brain, size, [])
    if not (line := _answer(brain, b"RESTART")).startswith(b"OK"):
        raise Forfeit("move", _ANSWERED(answer=quote(line)))


def _end(brain: Brain, size: int) -> None:
    try:
        _answer(brain, b"END")
    except Forfeit as forfeit:
        if forfeit.message.code == EXITED.code:
            return
    raise Forfeit("time", _NO_EXIT(seconds=_REPLY_SECONDS))


_TRIALS: list[tuple[Phrase, bool, int | None, Trial]] = [
    (Phrase("trial-start", "START is answered OK"), True, None, _nothing),
    (Phrase("trial-turn", "BEGIN and TURN get legal moves in time"), True, None, _begin_and_turn),
    (_BOARD, False, None, _board),
    (Phrase("trial-info", "an unknown INFO is ignored"), False, None, _unknown_info),
    (Phrase("trial-size", "it plays on Gomocup's 20×20"), False, 20, _board),
    (Phrase("trial-about", "ABOUT is answered"), False, None, _about),
    (
        Phrase("trial-unknown", "an unknown command is answered UNKNOWN"),
        False,
        None,
        _unknown_command,
    ),
    (Phrase("trial-restart", "RESTART is answered OK"), False, None, _restart),
    (Phrase("trial-end", "END makes it exit"), False, None, _end),
]
_SWAP2_TRIALS: list[tuple[Phrase, bool, int | None, Trial]] = [
    (Phrase("trial-swap2", "SWAP2BOARD gets legal answers, or UNKNOWN"), True, None, _swap2)
]
