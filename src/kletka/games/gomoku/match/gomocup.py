# cython: annotation_typing=False, infer_types=True, auto_pickle=False, binding=False
"""One engine, seen from the manager's side of the Gomocup protocol.

Only what the protocol makes mandatory is sent, and only answers are awaited: every other line is
kept with the game, and otherwise passed over.
"""

import re
from collections.abc import Sequence
from time import monotonic

from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import RULE_CODES, SIZES, Cell, Rules
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.process import Process

START_SECONDS = 10

_UNLIMITED = 2147483647
_SPELLED = {Cell(x, y): b"%d,%d" % (x, y) for x in range(SIZES[-1]) for y in range(SIZES[-1])}
_CELL_OF = {spelling: cell for cell, spelling in _SPELLED.items()}
_TURN = {cell: b"TURN %b\r\n" % spelling for cell, spelling in _SPELLED.items()}
_MOVE = re.compile(rb"\s*(SUGGEST\s+)?([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*", re.IGNORECASE)
_OK = re.compile(rb"\s*OK\b", re.IGNORECASE)
_REFUSAL = re.compile(rb"\s*ERROR\b", re.IGNORECASE)
_MESSAGE = re.compile(rb"\s*(MESSAGE|DEBUG)\b", re.IGNORECASE)


class Brain:
    def __init__(self, process: Process, limits: Limits) -> None:
        self.process, self.seconds = process, 0.0
        self._limits, self._knows_board = limits, False
        self._move_time, self._time_left = limits.move_time, limits.match_time
        self._increment, self._tolerance = limits.increment, limits.tolerance

    def start(self, rules: Rules) -> None:
        self.process.send(b"START %d\r\n" % rules.size)
        self.await_ok("START")
        info = {"rule": RULE_CODES[rules.rule], **self._limits.info()}
        self.process.send("".join([f"INFO {key} {info[key]}\r\n" for key in info]).encode())

    def await_ok(self, command: str) -> None:
        deadline = monotonic() + START_SECONDS
        while (line := self.process.receive(deadline)) is not None and monotonic() < deadline:
            if _OK.match(line):
                self._knows_board = False
                return
            self.process.keep(line)
            if _REFUSAL.match(line):
                raise Forfeit("crash", f"refused {command}: {quote(line)}")
        raise Forfeit("time", f"didn't answer {command} with OK within {START_SECONDS} s")

    def move(self, moves: Sequence[Cell]) -> Cell:
        """Its answer to the game so far, which needn't be legal."""
        request = _TURN[moves[-1]] if self._knows_board else _board(moves)
        self._knows_board = True
        self._time_left += self._increment
        left = int(min(max(self._time_left, 0) * 1000, _UNLIMITED))
        allowed = min(self._move_time, self._time_left)
        started = monotonic()
        self.process.send(b"INFO time_left %d\r\n%b" % (left, request))
        try:
            return self._await_move(len(moves) + 1, started + allowed + self._tolerance, allowed)
        finally:
            spent = monotonic() - started
            self.seconds += spent
            self._time_left -= spent

    def _await_move(self, number: int, deadline: float, allowed: float) -> Cell:
        stray = None
        while (line := self.process.receive(deadline)) is not None and monotonic() < deadline:
            if line in _CELL_OF:
                return _CELL_OF[line]
            if move := _MOVE.fullmatch(line):
                if not move[1]:
                    return Cell(int(move[2]), int(move[3]))
                self.process.send(b"PLAY %b,%b\r\n" % (move[2], move[3]))
            else:
                self.process.keep(b"[%d] %b" % (number, line))
                stray = stray if _MESSAGE.match(line) else line
        limit = "move" if allowed == self._move_time else "match"
        instead = f"; its last words were {quote(stray)}" if stray else ""
        raise Forfeit("time", f"ran out of its time for the {limit}{instead}")


def _board(moves: Sequence[Cell]) -> bytes:
    if not moves:
        return b"BEGIN\r\n"
    owners = (b"1", b"2") if len(moves) % 2 == 0 else (b"2", b"1")
    stones = [b"%b,%b\r\n" % (_SPELLED[cell], owners[i % 2]) for i, cell in enumerate(moves)]
    return b"BOARD\r\n%bDONE\r\n" % b"".join(stones)


def quote(line: bytes) -> str:
    return repr(line[:100].decode(errors="replace"))
