"""One game in progress, by its author's rules. All that they return is checked here."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from kletka.game.grid import Grid, text_grid
from kletka.game.one_file.mistakes import RuleError, blaming_author, watchdog
from kletka.game.one_file.transcript import Transcript
from kletka.game.result import Result
from kletka.game.rules import Game
from kletka.translation import gettext as _

MOVE_LIMIT = 10_000
MOVE_LENGTH_LIMIT = 1000
TEXT_LIMIT = 1 << 20  # for a view, and for a list of moves

_ENDINGS = (Result.FIRST_WINS, Result.SECOND_WINS, Result.DRAW)
_SEQUENCES = (list, Iterable)  # the first is quicker to recognise
_SETS = (set, frozenset)
_checked_moves: set[str] = set()  # most games have a few, which come up in every turn


class _Random(Random):
    """Notices if it is copied, as with a state that holds it: then the copy may roll the dice."""

    was_copied = False

    def getstate(self) -> tuple[Any, ...]:
        self.was_copied = True
        return super().getstate()


class Match:
    """Use it inside `guarded()`, which names the line of a mistake."""

    def __init__(self, rules: Game, file_name: str, seed: int) -> None:
        self.rules, self._file_name, self._seed = rules, file_name, seed
        self._random = _Random(seed)
        self._unused_random = Random.getstate(self._random)
        self._dice = {"random": self._random} if _takes(type(rules).after, "random") else {}
        self.played: list[str] = []
        self.seats: list[int] = []
        with self.guarded():
            self.state = rules.start(self._random)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        with blaming_author(self._file_name, self.played), watchdog(self._file_name, self.played):
            yield

    def result(self) -> Result | None:
        result = self.rules.result(self.state)
        if result is None and len(self.played) >= MOVE_LIMIT:
            raise RuleError(
                self.rules.result,
                _("is still None after {limit} moves").format(limit=f"{MOVE_LIMIT:,}"),
            )
        if result is not None and not (isinstance(result, Result) and result in _ENDINGS):
            wanted = _("None, Result.FIRST_WINS, Result.SECOND_WINS or Result.DRAW")
            raise _returned(self.rules.result, result, wanted)
        return result

    def turn(self) -> int:
        player = self.rules.turn(self.state)
        if not (isinstance(player, int) and player in (0, 1)):
            raise _returned(self.rules.turn, player, _("0 or 1"))
        return int(player)

    def moves(self) -> list[str]:
        returned: Any = self.rules.moves(self.state)
        if not isinstance(returned, _SEQUENCES):
            raise _returned(self.rules.moves, returned, _("a list of strings"))
        # A set's order differs between runs, and a seed must repeat the games.
        moves = sorted(returned, key=str) if type(returned) in _SETS else list(returned)
        if not moves:
            raise RuleError(self.rules.moves, _("returned no moves, though result returned None"))
        try:
            if len(moves) < 1000 and _checked_moves.issuperset(moves):
                return moves
        except TypeError:
            pass
        self._check(moves)
        return moves

    def _check(self, moves: list[str]) -> None:
        if not all(isinstance(move, str) for move in moves):
            raise _returned(self.rules.moves, moves, _("a list of strings"))
        if not all(move and move.isprintable() and move == move.strip() for move in moves):
            raise _returned(self.rules.moves, moves, _("single lines with no spaces at their ends"))
        if any(move[0] == "!" and " " in move for move in moves):  # as a host's report of a fault
            raise RuleError(self.rules.moves, _("has a move of several words that begins with !"))
        if sum(map(len, moves)) > TEXT_LIMIT or max(map(len, moves)) > MOVE_LENGTH_LIMIT:
            problem = _("returned more than {one} characters in a move, or {all} in all")
            limits = {"one": f"{MOVE_LENGTH_LIMIT:,}", "all": f"{TEXT_LIMIT:,}"}
            raise RuleError(self.rules.moves, problem.format(**limits))
        if len(_checked_moves) < 10_000:
            _checked_moves.update(moves[:1000])

    def view(self, player: int) -> str:
        view = self.rules.view(self.state, player)
        if not isinstance(view, str) or len(view) > TEXT_LIMIT:
            raise _returned(
                self.rules.view,
                view,
                _("a string of up to {limit} characters").format(limit=f"{TEXT_LIMIT:,}"),
            )
        return view

    def grids(self, player: int | None = None) -> list[Grid]:
        """For a spectator, or with no more than this player may know: at worst, just the view."""
        knows_players = _takes(type(self.rules).draw, "player")
        drawn = self.rules.draw(self.state, **{"player": player} if knows_players else {})
        grids: list[Any] = list(drawn) if isinstance(drawn, list | tuple) else [drawn]
        if not all(isinstance(grid, Grid) for grid in grids):
            raise _returned(self.rules.draw, drawn, _("a Grid or a list of them"))
        if player is None or knows_players:
            return grids
        view = _squeezed(self.view(player).split("\n"))
        if all(not grid.plain and _squeezed(grid.rows) in view for grid in grids):
            return [replace(grid, marked=(), caption="") for grid in grids]
        return [text_grid(self.view(player))]

    def push(self, player: int, move: str) -> None:
        self.played.append(move)
        self.seats.append(player)
        self.state = self.rules.after(self.state, move, **self._dice)
        if self.state is None:
            raise _returned(self.rules.after, None, _("a new state"))

    def transcript(self) -> Transcript:
        # Without the seed, two equal games of a game with no chance have equal transcripts.
        random = self._random
        has_chance = random.was_copied or Random.getstate(random) != self._unused_random
        return Transcript(self._seed if has_chance else 0, self.seats, self.played)


@lru_cache(maxsize=64)
def _takes(method: Callable[..., object], parameter: str) -> bool:
    return parameter in inspect.signature(method).parameters


def _squeezed(rows: Iterable[Iterable[str]]) -> str:
    """Without spaces, and so that only whole rows match: a secret 7 isn't in `7 tries left`."""
    return "\n".join(["", *("".join("".join(row).split()) for row in rows), ""])


def _returned(method: Callable[..., object], value: object, wanted: str) -> RuleError:
    problem = _("returned {value}, not {wanted}")
    return RuleError(method, problem.format(value=reprlib.repr(value), wanted=wanted))
