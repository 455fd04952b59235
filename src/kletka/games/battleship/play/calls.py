"""The page's calls about Battleship: opponents, games against them, and exact odds."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from kletka.errors import InputError
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.odds.board import Board
from kletka.games.battleship.odds.counts import Odds
from kletka.games.battleship.odds.impossible import ImpossibleBoardError, UnmarkedShipError
from kletka.games.battleship.play.against_bot import BattleshipAgainstBot
from kletka.games.battleship.rules import CELLS, ROWS, SIZE
from kletka.translation import gettext
from kletka.web.play.bot_calls import BotCalls
from kletka.web.play.call import Action, Answer, Call

_SHOT = re.compile(r"([a-j])([0-9])([pwk])")


def actions(bots: Sequence[str], *, trusted: bool) -> dict[str, Action]:
    games = BotCalls(Battleship, BattleshipAgainstBot, bots, trusted=trusted)
    return {
        **games.actions(),
        "fire": lambda call: games.game(call).fire(call.number("cell", 0, CELLS - 1)),
        "fleet": lambda _: {"field": _all_fleets().draw()},
        "odds": _odds,
    }


@cache
def _all_fleets() -> Odds:
    return Odds()


def _odds(call: Call) -> Answer:
    """For a board, as a file has it, after further shots such as `e4pc5w`."""
    start, shots = call.get("start", str), call.get("shots", str)
    board = Board.parse(start) if start.strip() else Board()
    if _SHOT.sub("", shots):
        raise InputError(gettext("the address is damaged: a shot is written like e4p"))
    for row, column, answer in _SHOT.findall(shots):
        board = board.after(SIZE * ROWS.index(row) + int(column), answer)
    try:
        return _odds_of(board)
    except ImpossibleBoardError as error:
        # Advice to write a mark is for a board typed as text, not for one who presses answers.
        shown = error.without_advice if shots and isinstance(error, UnmarkedShipError) else error
        return {"refused": str(shown), "cells": error.cells}


@lru_cache(maxsize=512)
def _odds_of(board: Board) -> Answer:
    odds = _all_fleets() if board == Board() else Odds(board)
    chances = [decks / odds.fleets for decks in odds.decks]
    return {"marks": board.cells, "fleets": odds.fleets, "chances": chances, "shot": odds.shot}
