"""The rules of a game for two players, as its author writes them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from kletka.game.grid import Grid, text_grid
from kletka.game.result import Result
from kletka.translation import gettext as _


class Game:
    """Subclass it as a frozen dataclass. The fields are settings, and the docstring the statement.

    A state is any object. A method named `bot_NAME(self, view, moves)` is the bot `builtin:NAME`.
    """

    translations: ClassVar[Mapping[str, str]] = {}  # of the statement, as in {"ru": "..."}

    def start(self, random: Random) -> Any:
        """The first state. Take all chance from `random`."""
        raise NotImplementedError

    def turn(self, state: Any) -> int:
        """Who moves: 0 or 1."""
        raise NotImplementedError

    def moves(self, state: Any) -> list[str]:
        """The legal moves. The player who moves is told them."""
        raise NotImplementedError

    def after(self, state: Any, move: str) -> Any:
        """A new state. For dice, add a last parameter named `random`."""
        raise NotImplementedError

    def result(self, state: Any) -> Result | None:
        """None while the game goes on."""
        raise NotImplementedError

    def view(self, state: Any, player: int) -> str:
        """All that this player may know."""
        raise NotImplementedError

    def draw(self, state: Any) -> Grid | Sequence[Grid]:
        """The board, for spectators. Add a parameter `player=None` to draw what a player sees."""
        return text_grid(self.view(state, 0))

    def parse(self, view: str) -> Any:
        """Optional: a state that has this view, from which a bot can search ahead."""
        raise NotImplementedError(_("this game has no `parse`"))
