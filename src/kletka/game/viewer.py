"""Shows a game's stored transcripts. It runs no code from a store, unless confined or trusted."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from kletka.errors import InputError
from kletka.game.outcome import Record
from kletka.translation import gettext as _
from kletka.translation import language


class Viewer(ABC):
    # A bundled game's own package, where the report and `kletka play` look for its parts.
    package: str | None = None

    @abstractmethod
    def title(self, language: str) -> str: ...

    @abstractmethod
    def as_json(self, record: Record) -> dict[str, object]:
        """`moves`, and whatever else is particular to the game."""

    @abstractmethod
    def has_moves(self, transcript: bytes) -> bool:
        """Whether either bot moved."""

    @abstractmethod
    def draw(self, record: Record, upto: int | None = None) -> Iterable[str]:
        """Lines for the terminal: the board after that many moves, and those moves."""

    def as_sgf(self, record: Record) -> str:
        raise InputError(_("{game} has no form in SGF").format(game=self.title(language())))
