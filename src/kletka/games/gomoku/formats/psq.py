"""Piskvork's two files, which have a line `x,y,milliseconds` for each move.

A `.psq` has a header, moves counted from 1, and maybe the players. A `.rec` has the players, then
moves counted from 0 on a board of 20×20.
"""

import re
from collections.abc import Sequence

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move, Record, numbered_lines
from kletka.games.gomoku.formats.tree import GameTree
from kletka.games.gomoku.rules import Cell, Rules
from kletka.translation import gettext

HEADER = re.compile(r"Piskvorky\s+([0-9]{1,3})\s*x\s*([0-9]{1,3})", re.IGNORECASE)
MOVE = re.compile(r"([0-9]{1,3})\s*[,;]\s*([0-9]{1,3})(\s*[,;]\s*-?[0-9]+)?[\s,;]*")
# Gomocup ends a game with its result and league, as in `1,Renju15_1`.
LEAGUE = re.compile(r"[0-9],(freestyle|fastgame|standard|renju|caro)\w*", re.IGNORECASE)
REC_SIZE = 20

_SECOND_STARTED = re.compile(r":[0-9]+\s*,\s*1$")
_NOT_A_NAME = re.compile(r"[-+0-9,;\s]+|(?:[a-z][0-9]+\W*+){2,}", re.IGNORECASE)

Lines = list[tuple[str, str]]


def read(text: str) -> Record:
    lines = numbered_lines(text)
    start = next((i for i, (_, line) in enumerate(lines) if HEADER.match(line)), 0)
    place, first = lines[start] if lines else ("", "")
    if not (header := HEADER.match(first)):
        raise InputError(gettext("line 1: expected a header such as `Piskvorky 15x15, 0:0, 0`"))
    if header[1] != header[2]:
        raise InputError(
            place
            + gettext("the board is {width}×{height}, not square").format(
                width=header[1], height=header[2]
            )
        )
    record = Record(size=int(header[1]))
    names = _read_moves(lines[start + 1 :], 1, record)[:2]
    return _with_players(record, names[::-1] if _SECOND_STARTED.search(first) else names)


def rec_start(lines: Lines) -> int | None:
    """Where the moves start, if these are the lines of a `.rec`."""
    start = next((i for i, (_, line) in enumerate(lines) if _NOT_A_NAME.fullmatch(line)), 0)
    move = MOVE.fullmatch(lines[start][1]) if start >= 2 else None
    return start if move and move[3] else None  # with no time it would be an offset


def read_rec(lines: Lines, start: int) -> Record:
    record = Record(size=REC_SIZE)
    _read_moves(lines[start:], 0, record)
    return _with_players(record, [name for _, name in lines[start - 2 : start]])


def _read_moves(lines: Lines, origin: int, record: Record) -> list[str]:
    """Returns the names that follow the moves."""
    names, footer = [], None
    for place, line in lines:
        if HEADER.match(line):
            raise InputError(place + gettext("a second game starts here; a .psq file holds one"))
        if move := MOVE.fullmatch(line):
            if footer:
                raise InputError(footer)
            record.played.append((Cell(int(move[1]) - origin, int(move[2]) - origin), place))
        elif league := LEAGUE.fullmatch(line):
            record.rule_name = league[1]
        else:
            footer = footer or place + gettext("expected a move `x,y,time`, not {found}").format(
                found=repr(line[:20])
            )
            if re.match(r"-?[0-9]+\s*[,;]", line) and not re.search(r"[^\W\d]{2}", line):
                raise InputError(footer)
            if not _NOT_A_NAME.fullmatch(line):
                names.append(line)
    return names


def _with_players(record: Record, names: list[str]) -> Record:
    if len(names) == 2 and record.size:
        moves = (move for move, _ in record.played)
        record.tree = GameTree.of_moves(moves, record.size, record.rule_name, (names[0], names[1]))
    return record


def write(moves: Sequence[Move], rules: Rules) -> str:
    lines = [f"Piskvorky {rules.size}x{rules.size}, 0:0, 0"]
    for number, move in enumerate(moves, 1):
        if move is None:
            raise InputError(f"move {number} is a pass, which a .psq file can't hold")
        lines.append(f"{move.x + 1},{move.y + 1},0")
    return "\n".join([*lines, "-1"])
