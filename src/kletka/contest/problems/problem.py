"""What a problem has, whether it is judged or played."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from django.utils.translation import get_language

from kletka.contest.apps import config
from kletka.contest.settings import first_release
from kletka.contest.settings.config import COMPILERS


class Problem(ABC):
    is_game = False

    def __init__(self, number: int) -> None:
        self.number, self.settings = number, config().problems[number - 1]
        self.key = self.settings.key

    @property
    def title(self) -> str:
        """In the active language."""
        own = self.settings.title or " ".join(self._own_title(get_language()).split())
        is_renamed = not self.settings.title and self.key != self.settings.source_name
        return f"{own} ({self.key})" if is_renamed else own

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}"

    @property
    def compilers(self) -> tuple[str, ...]:
        game = (self.settings.game or "").lower()
        return self.settings.compilers or first_release.COMPILERS.get(game, COMPILERS)

    def solutions(self) -> dict[str, bytes]:
        """The author's, by file names that begin with the problem's number."""
        files = self._own_solutions().items()
        return {f"{self.number}-{name.replace('/', '-')}": content for name, content in files}

    @abstractmethod
    def _own_title(self, language: str) -> str: ...

    @abstractmethod
    def _own_solutions(self) -> Mapping[str, bytes]: ...
