"""Piskvork's `.psq`: a header, a line `x,y,milliseconds` a move counted from 1, then a footer."""

import re
from collections.abc import Sequence

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move, Record, numbered_lines
from kletka.games.gomoku.rules import Cell, Rules

HEADER = re.compile(r"Piskvorky\s+([0-9]{1,3})\s*x\s*([0-9]{1,3})", re.IGNORECASE)
MOVE = re.compile(r"([0-9]{1,3})\s*[,;]\s*([0-9]{1,3})(\s*[,;]\s*-?[0-9]+)?[\s,;]*")
# Gomocup ends a game with its result and league, as in `1,Renju15_1`.
LEAGUE = re.compile(r"[0-9],(freestyle|fastgame|standard|renju|caro)\w*", re.IGNORECASE)


def read(text: str) -> Record:
    record = Record()
    footer = None
    for place, line in numbered_lines(text):
        if header := HEADER.match(line):
            if record.size:
                raise InputError(f"{place}a second game starts here; a .psq file holds one")
            if header[1] != header[2]:
                raise InputError(f"{place}the board is {header[1]}×{header[2]}, not square")
            record.size = int(header[1])
        elif record.size is None:
            continue
        elif move := MOVE.fullmatch(line):
            if footer:
                raise InputError(footer)
            record.played.append((Cell(int(move[1]) - 1, int(move[2]) - 1), place))
        elif league := LEAGUE.fullmatch(line):
            record.rule_name = league[1]
        else:
            footer = footer or f"{place}expected a move `x,y,time`, not {line[:20]!r}"
            if re.match(r"-?[0-9]+\s*[,;]", line) and not re.search(r"[^\W\d]{2}", line):
                raise InputError(footer)
    if record.size is None:
        raise InputError("line 1: expected a header such as `Piskvorky 15x15, 0:0, 0`")
    return record


def write(moves: Sequence[Move], rules: Rules) -> str:
    lines = [f"Piskvorky {rules.size}x{rules.size}, 0:0, 0"]
    for number, move in enumerate(moves, 1):
        if move is None:
            raise InputError(f"move {number} is a pass, which a .psq file can't hold")
        lines.append(f"{move.x + 1},{move.y + 1},0")
    return "\n".join([*lines, "-1"])
