"""The pictures of a stored game, one before each move and one at the end."""

from collections.abc import Mapping
from typing import Any

from kletka.game.grid import Grid
from kletka.game.one_file.match import Match
from kletka.game.one_file.mistakes import RuleError
from kletka.game.one_file.transcript import Transcript
from kletka.game.rules import Game

Frame = list[Grid]


def frames(rules: Game, file_name: str, game: Transcript, player: int | None) -> list[Frame]:
    """As a spectator or one player sees them. A player who can't be shown a board gets its view."""
    match = Match(rules, file_name, game.seed)

    def frame() -> Frame:
        grids = match.grids(player)
        return grids if grids or player is None else [Grid(match.view(player).splitlines())]

    with match.guarded():
        drawn = [frame()]
        for seat, move in zip(game.seats, game.moves, strict=True):
            legal = match.moves() if match.result() is None and match.turn() == seat else []
            if move not in legal:
                cure = "take all chance from `random`, and don't depend on a set's order"
                raise RuleError(rules.moves, f"lacks {move!r} when the game is replayed; {cure}")
            match.push(seat, legal[legal.index(move)])
            drawn.append(frame())
    return drawn


def grid_as_json(grid: Grid) -> dict[str, Any]:
    """Without what is empty. `Grid(**...)` reads it."""
    fields = {name: value for name, value in vars(grid).items() if value or name == "rows"}
    return {name: _plain(value) for name, value in fields.items()}


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else value
