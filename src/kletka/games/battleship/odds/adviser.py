"""Advises through a game on paper, one typed answer at a time."""

import re
import sys
from collections.abc import Iterator

from kletka.errors import InputError
from kletka.games.battleship.odds.board import Board
from kletka.games.battleship.odds.counts import Odds
from kletka.games.battleship.odds.heat_map import show
from kletka.games.battleship.odds.impossible import ImpossibleBoardError
from kletka.games.battleship.rules import KILLED, MISS, ROWS, SIZE, WOUNDED, cell_name
from kletka.text import decode, printable
from kletka.translation import gettext as _

_ANSWERS = {
    **dict.fromkeys(("p", "m", "o", "miss", "missed", "мимо"), MISS),
    **dict.fromkeys(("w", "h", "x", "wounded", "hit", "ранил", "ранен", "попал"), WOUNDED),
    **dict.fromkeys(("k", "s", "#", "killed", "kill", "sunk", "убил", "убит"), KILLED),
}
_SHOT = re.compile(r"(?:(?P<row>[a-z])\s*(?P<column>[0-9]+))?[\s,:=-]*(?P<answer>\D*)")
_LINE_LIMIT = 1000


def advise(odds: Odds) -> None:
    """Reads answers from standard input until `q` or its end, then prints the board to keep."""
    history = [odds.board]
    show(odds)
    _say(_help())
    try:
        for line in _typed_lines():
            if line in ("q", "quit", "exit"):
                break
            odds = _handle_line(line, odds, history)
    finally:  # Ctrl-C must not lose a game
        print("", _("The board so far:"), history[-1], sep="\n")


def _help() -> str:
    return _(
        "Type the answer to the advised shot: p (miss), w (wounded) or k (killed).\n"
        "If you shot elsewhere, name the cell first: c5 w. u takes an answer back; q quits."
    )


def _handle_line(line: str, odds: Odds, history: list[Board]) -> Odds:
    try:
        if line in ("?", "help"):
            _say(_help())
            return odds
        if line in ("u", "undo", "back"):
            if len(history) == 1:
                _say(_("There is no answer to take back."))
                return odds
            history.pop()
            odds = Odds(history[-1])
        else:
            odds = Odds(odds.board.after(*_parse_shot(line, odds.shot)))
            history.append(odds.board)
    except ImpossibleBoardError as error:
        _say(
            _("Not recorded, since then no fleet agrees with the board: {reason}.").format(
                reason=error.reason
            )
        )
        _say(_("If an earlier answer was wrong, u takes answers back."))
    except InputError as error:
        _say(_("Not recorded: {error}.").format(error=error))
    else:
        show(odds)
    return odds


def _typed_lines() -> Iterator[str]:
    while True:
        sys.stdout.flush()
        if sys.stdin.isatty():
            print("> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline(_LINE_LIMIT + 1)
        if not line:
            return
        if len(line) > _LINE_LIMIT:
            raise InputError(f"standard input: a line is longer than {_LINE_LIMIT:,} bytes")
        if words := decode(line).strip().lower():
            yield words


def _parse_shot(line: str, advised: int | None) -> tuple[int, str]:
    if advised is None:
        raise InputError(_("the whole fleet is sunk; u takes an answer back, q quits"))
    shot = _SHOT.fullmatch(line)
    if not shot or (shot["answer"] not in _ANSWERS and (shot["answer"] or not shot["row"])):
        raise InputError(
            _("{line} is not an answer; type p, w or k, or ? for help").format(line=repr(line))
        )
    cell = advised
    if shot["row"]:
        if shot["row"] not in ROWS or int(shot["column"]) >= SIZE:
            raise InputError(
                _("no cell {cell}; cells run from a0 to j9").format(
                    cell=shot["row"] + shot["column"]
                )
            )
        cell = ROWS.index(shot["row"]) * SIZE + int(shot["column"])
    if not shot["answer"]:
        raise InputError(_("add the answer, as in '{cell} p'").format(cell=cell_name(cell)))
    return cell, _ANSWERS[shot["answer"]]


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
