"""The pictures of a stored game, one before each move and one at the end."""

from collections.abc import Mapping
from typing import Any

from kletka.game.grid import Grid
from kletka.game.one_file.match import Match
from kletka.game.one_file.mistakes import RuleError, unrepeatable
from kletka.game.one_file.transcript import Transcript
from kletka.game.rules import Game
from kletka.translation import gettext as _

Frame = list[Grid]

_DEFAULTS = {**vars(Grid([])), "rows": None}


def frames(rules: Game, file_name: str, game: Transcript, player: int | None) -> list[Frame]:
    """As a spectator or one player sees them."""
    match = Match(rules, file_name, game.seed)
    with match.guarded():
        drawn = [match.grids(player)]
        for seat, move in zip(game.seats, game.moves, strict=True):
            legal = match.moves() if match.result() is None and match.turn() == seat else []
            if move not in legal:
                problem = _("lacks {move} when the game is replayed").format(move=repr(move))
                raise RuleError(rules.moves, unrepeatable(problem))
            match.push(seat, legal[legal.index(move)])
            drawn.append(match.grids(player))
    return drawn


def grid_as_json(grid: Grid, known: Grid | None = None) -> dict[str, Any]:
    """The fields in which it differs from `known`. Without that, `Grid(**...)` reads them."""
    usual = vars(known) if known else _DEFAULTS
    return {name: _plain(value) for name, value in vars(grid).items() if value != usual[name]}


def _plain(value: Any) -> object:
    if isinstance(value, str | int):
        return value
    return dict(value) if isinstance(value, Mapping) else list(value or ())
