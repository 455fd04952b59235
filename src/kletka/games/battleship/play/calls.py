"""The page's calls about Battleship: opponents, games against them, and exact odds."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import PurePath

from kletka.battleship.odds import Board, ImpossibleBoardError, Odds
from kletka.errors import InputError
from kletka.game.bots import NAME_LIMIT, Bot, find_bots, module_kind
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.odds.impossible import UnmarkedShipError
from kletka.games.battleship.play.against_bot import SANDBOX, Duel
from kletka.games.battleship.rules import CELLS, ROWS, SIZE, fleet_flaw
from kletka.sandbox.policy import SOURCE_LIMIT
from kletka.text import printable
from kletka.translation import gettext
from kletka.web.play.call import Action, Answer, Call
from kletka.web.play.recent import Recent

DUEL_LIMIT = 16
UPLOAD_LIMIT = 50
_SHOT = re.compile(r"([a-j])([0-9])([pwk])")


def actions(bots: Sequence[str], *, trusted: bool) -> dict[str, Action]:
    return BattleshipCalls(bots, trusted=trusted).actions()


class BattleshipCalls:
    def __init__(self, named: Sequence[str], *, trusted: bool) -> None:
        self._game, self._named = Battleship(trusted=trusted), named
        find_bots(named, self._game.builtin)  # a mistyped name is refused before the site starts
        # Whoever reaches the port can upload, so --trust never extends to that.
        self._confined = Battleship()
        self._uploaded: dict[str, Bot] = {}
        self._duels = Recent[Duel](
            DUEL_LIMIT, lambda: gettext("that game is no longer kept; start a new one")
        )

    def actions(self) -> dict[str, Action]:
        return {
            "opponents": self._opponents,
            "upload": self._upload,
            "fleet": lambda _: {"field": _all_fleets().draw()},
            "start": self._start,
            "peek": lambda call: self._duel(call).state(),
            "duel": self._wait_for_turn,
            "fire": self._fire,
            "resign": self._resign,
            "odds": _odds,
        }

    def _named_bots(self) -> tuple[dict[str, Bot], list[str]]:
        """Those that can be read now, and why the others can't."""
        bots: dict[str, Bot] = {}
        problems = []
        for spec in self._named:
            try:
                bots |= {bot.name: bot for bot in find_bots([spec], self._game.builtin)}
            except InputError as error:
                problems.append(printable(str(error)))
        return bots, problems

    def _opponents(self, _: Call) -> Answer:
        named, problems = self._named_bots()
        return {
            "builtin": self._game.builtins(),
            "named": list(named),
            "problems": problems,
            "uploaded": list(self._uploaded),
        }

    def _upload(self, call: Call) -> Answer:
        file = PurePath(printable(call.get("name", str))[-NAME_LIMIT:])
        if (kind := module_kind(file)) is None:
            raise InputError(
                gettext("{file}: a module is a .cpp or .py file").format(file=file.name)
            )
        bot = Bot(file.stem, kind, call.file("content")[: SOURCE_LIMIT + 1], file.name)
        with SANDBOX:
            if complaint := self._confined.prepare(bot):
                return {"complaint": printable(str(complaint))}
            others = [(name, old) for name, old in self._uploaded.items() if name != bot.name]
            self._uploaded = dict([*others, (bot.name, bot)][-UPLOAD_LIMIT:])
        return {"name": bot.name}

    def _start(self, call: Call) -> Answer:
        field = call.get("field", str)
        if len(field) != CELLS:
            raise InputError(f"a field has {CELLS} cells")
        if flaw := fleet_flaw(field):
            raise InputError(str(flaw.message))
        source, _, name = call.get("opponent", str).partition(":")
        if source == "builtin":
            bot = self._game.builtin(name)
        elif found := (self._named_bots()[0] if source == "named" else self._uploaded).get(name):
            bot = found
        else:
            raise InputError(gettext("that module is no longer here; choose its file again"))
        game = self._game if source in ("builtin", "named") else self._confined
        duel = Duel(game, bot, field, is_first=call.get("isFirst", bool))
        if not duel.wait_for_start():
            return {"failed": duel.state()}  # which raises, if the machine is at fault
        return {"game": self._duels.add(duel)}

    def _duel(self, call: Call) -> Duel:
        return self._duels.get(call.get("game", str))

    def _wait_for_turn(self, call: Call) -> Answer:
        duel = self._duel(call)
        duel.wait_for_turn()
        return duel.state()

    def _fire(self, call: Call) -> Answer:
        duel = self._duel(call)
        duel.fire(call.number("cell", 0, CELLS - 1))
        return duel.state()

    def _resign(self, call: Call) -> Answer:
        self._duel(call).stop()
        return self._wait_for_turn(call)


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
