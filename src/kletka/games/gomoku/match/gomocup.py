# cython: annotation_typing=False, infer_types=True, auto_pickle=False, binding=False
"""One engine, seen from the manager's side of the Gomocup protocol.

Apart from SWAP2BOARD, only what the protocol makes mandatory is sent. Only answers are awaited:
every other line is kept with the game, and otherwise passed over.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kletka.games.gomoku.match import phrases
from kletka.games.gomoku.match.limits import Limits
from kletka.games.gomoku.rules import RULE_CODES, SIZES, Cell, Rules
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.process import Process

START_SECONDS = 10

_REFUSAL_SECONDS = 0.5
_UNLIMITED = 2147483647
_SPELLED = {Cell(x, y): b"%d,%d" % (x, y) for x in range(SIZES[-1]) for y in range(SIZES[-1])}
_CELL_OF = {spelling: cell for cell, spelling in _SPELLED.items()}
_TURN = {cell: b"TURN %b\n" % spelling for cell, spelling in _SPELLED.items()}
_MOVE = re.compile(rb"\s*(SUGGEST\s+)?([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*", re.IGNORECASE)
_POINT = re.compile(rb"([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})")
_SWAP2_ANSWER = re.compile(rb"\s*(?:SWAP|%b(?:\s+%b)*)\s*" % ((_POINT.pattern,) * 2), re.IGNORECASE)
_UNKNOWN = re.compile(rb"\s*UNKNOWN\b", re.IGNORECASE)
_OK = re.compile(rb"\s*OK\b", re.IGNORECASE)
_REFUSAL = re.compile(rb"\s*ERROR\b", re.IGNORECASE)
_MESSAGE = re.compile(rb"\s*(MESSAGE|DEBUG)\b", re.IGNORECASE)


class Brain:
    """`line_end` is LF unless the engine needs the protocol's CR LF.

    The protocol was written for Windows, where an engine's library drops the CR. Here it doesn't.
    """

    def __init__(self, process: Process, limits: Limits, line_end: bytes = b"\n") -> None:
        self.process, self.seconds = process, 0.0
        self._limits, self._line_end, self._knows_board = limits, line_end, False
        self._move_time, self._time_left = limits.move_time, limits.match_time
        self._increment, self._tolerance = limits.increment, limits.tolerance

    def send(self, lines: bytes) -> None:
        self.process.send(lines.replace(b"\n", self._line_end))

    def start(self, rules: Rules, seed: int | None = None) -> None:
        self._game = rules, seed
        self.send(b"START %d\n" % rules.size)
        self._await_ok()
        info = {"rule": RULE_CODES[rules.rule], **self._limits.info()}
        info |= {} if seed is None else {"seed": seed}
        self.send("".join([f"INFO {key} {info[key]}\n" for key in info]).encode())
        # INFO has no answer, but may make an engine load a network or clear its tables.
        self.process.await_idle(START_SECONDS)

    def lines(self, seconds: float) -> Iterator[bytes]:
        """Those that come within this time from now."""
        self.process.start_clock()
        while (line := self.process.receive(seconds)) and self.process.elapsed() <= seconds:
            yield line

    def _await_ok(self) -> None:
        for line in self.lines(START_SECONDS):
            if _OK.match(line):
                return
            self.process.keep(line)
            if _REFUSAL.match(line):
                raise Forfeit("crash", phrases.REFUSED_START(answer=quote(line)))
        raise Forfeit("time", phrases.NO_START(seconds=START_SECONDS))

    def move(self, moves: Sequence[Cell]) -> Cell:
        """Its answer to the game so far, which needn't be legal."""
        # As in Piskvork, a game from the empty board needs no BOARD, which some engines lack.
        request = _TURN[moves[-1]] if self._knows_board or len(moves) == 1 else _board(moves)
        self._knows_board = True
        cell: Cell = self._ask(request, len(moves) + 1, False)
        return cell

    def move_on_new_board(self, moves: Sequence[Cell]) -> Cell:
        """For the side to move, whichever it has played so far."""
        cell: Cell = self._ask(_board(moves), len(moves) + 1, False)
        return cell

    def swap2(self, stones: Sequence[Cell]) -> list[Cell] | None:
        """The stones that it adds, which are none if it swaps. None if it lacks the command."""
        listed = b"".join([b"%b\n" % _SPELLED[cell] for cell in stones])
        added: list[Cell] | None = self._ask(
            b"SWAP2BOARD\n%bDONE\n" % listed, len(stones) + 1, True
        )
        if added is None:
            # It took the stones and DONE for commands too. Whatever it answered comes before OK.
            self.start(*self._game)
        return added

    def _ask(self, request: bytes, number: int, is_swap2: bool) -> Any:
        self._time_left += self._increment
        left = int(min(max(self._time_left, 0) * 1000, _UNLIMITED))
        allowed = min(self._move_time, self._time_left)
        self.process.mark(number)
        self.process.start_clock()
        self.send(b"INFO time_left %d\n%b" % (left, request))
        try:
            return self._await_answer(number, allowed, is_swap2)
        finally:
            spent = self.process.elapsed()
            self.seconds += spent
            self._time_left -= spent

    def _await_answer(self, number: int, allowed: float, is_swap2: bool) -> Any:
        limit, stray, refusal, refused_at = allowed + self._tolerance, b"", b"", 0.0
        while True:
            line = self.process.receive(min(limit, self.process.elapsed() + _REFUSAL_SECONDS))
            if line is None:
                # An ERROR may answer an INFO, and be followed by a move; so it must fall silent.
                is_silent = refusal and self.process.seconds_asleep > refused_at + _REFUSAL_SECONDS
                if is_silent or self.process.elapsed() > limit:
                    break
            elif self.process.elapsed() > limit:
                break
            elif is_swap2 and _SWAP2_ANSWER.fullmatch(line):
                return [Cell(int(x), int(y)) for x, y in _POINT.findall(line)]
            elif is_swap2 and _UNKNOWN.match(line):
                return None
            elif line in _CELL_OF:
                return _CELL_OF[line]
            elif move := _MOVE.fullmatch(line):
                if not move[1]:
                    return Cell(int(move[2]), int(move[3]))
                self.send(b"PLAY %b,%b\n" % (move[2], move[3]))
            else:
                self.process.keep(b"[%d] %b" % (number, line))
                stray = stray if _MESSAGE.match(line) else line
                if _REFUSAL.match(line):
                    refusal, refused_at = line, self.process.seconds_asleep
        if refusal and self.process.seconds_asleep > refused_at:
            raise Forfeit("move", phrases.REFUSED_MOVE(answer=quote(refusal)))
        late = phrases.LATE_FOR_MOVE() if allowed == self._move_time else phrases.LATE_FOR_MATCH()
        raise Forfeit(
            "time", phrases.LAST_WORDS(fault=late, answer=quote(stray)) if stray else late
        )


def _board(moves: Sequence[Cell]) -> bytes:
    if not moves:
        return b"BEGIN\n"
    owners = (b"1", b"2") if len(moves) % 2 == 0 else (b"2", b"1")
    stones = [b"%b,%b\n" % (_SPELLED[cell], owners[i % 2]) for i, cell in enumerate(moves)]
    return b"BOARD\n%bDONE\n" % b"".join(stones)


def quote(line: bytes) -> str:
    return repr(line[:100].decode(errors="replace"))
