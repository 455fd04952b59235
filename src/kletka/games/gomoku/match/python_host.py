"""Hosts Python modules: speaks the Gomocup protocol, and calls `makemove` and `swap2`."""

import operator
import reprlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import kletka.gomoku.position
import kletka.gomoku.rules  # noqa: F401 - loaded once, and not in every game
from kletka.errors import InputError
from kletka.games.gomoku.formats.movelist import read_move
from kletka.games.gomoku.match.phrases import NOT_A_CELL, NOT_CELLS
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import RULE_OF_CODE, Cell
from kletka.languages.python import runtime
from kletka.languages.python.runtime import Module, fail, reply


def serve() -> None:
    runtime.serve(play, ["makemove"])


def play(module: Module, requests: Iterator[str]) -> None:
    info: dict[str, str] = {}
    for request in requests:
        match request.split(maxsplit=2):
            case ["START", size]:
                position = Position(size=int(size))
                reply("OK")
                continue
            case ["INFO", key, value]:
                info[key] = value
                if key == "rule":
                    position = Position(rule=RULE_OF_CODE[int(value)], size=position.size)
                continue
            case ["TURN", cell]:
                position.push(_cell(cell))
            case ["BOARD"] | ["SWAP2BOARD"]:
                stones = list(map(_cell, iter(requests.__next__, "DONE")))
                position = Position(stones, rule=position.rule, size=position.size)
        seconds = min(int(info["timeout_turn"]), int(info["time_left"])) / 1000
        if request == "SWAP2BOARD":
            reply(_swap2(module, position.copy(), seconds))
            continue
        answer = module.makemove(position.copy(), seconds)
        if (move := _understood(answer)) is None:
            fail("move", NOT_A_CELL(answer=reprlib.repr(answer)))
        reply(f"{move.x},{move.y}")
        with suppress(InputError):  # the referee ends the game, and names the fault
            position.push(move)


def _swap2(module: Module, position: Position, seconds: float) -> str:
    if not callable(getattr(module, "swap2", None)):
        return "UNKNOWN"
    answer = module.swap2(position, seconds)
    is_list = isinstance(answer, list | tuple) and len(answer) <= 3
    cells = list(map(_understood, answer)) if is_list else [None]
    if None in cells:
        fail("move", NOT_CELLS(answer=reprlib.repr(answer)))
    return " ".join(f"{cell.x},{cell.y}" for cell in cells if cell) or "SWAP"


def _cell(text: str) -> Cell:
    return Cell(*map(int, text.split(",")[:2]))


def _understood(move: Any) -> Cell | None:
    try:
        cell = read_move(move) if isinstance(move, str) else Cell(*map(operator.index, move))
    except (TypeError, ValueError):
        return None
    return cell if cell and max(map(abs, cell)) <= 10**6 else None
