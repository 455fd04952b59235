"""What a problem has, whether it is judged or played."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property

from django.utils.translation import get_language

from kletka.contest.apps import config
from kletka.contest.settings import first_release
from kletka.languages.installation import is_installed
from kletka.languages.language import Language
from kletka.languages.table import all_languages, language_named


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

    @cached_property
    def listed_languages(self) -> tuple[Language, ...] | None:
        """Those that the settings name, or imply. Nothing stands for all that are installed."""
        names, game = self.settings.compilers, self.settings.game
        if names is None and config().format < 2:
            names = first_release.COMPILERS.get(game and game.lower())
        return tuple(dict.fromkeys(map(language_named, names))) if names else None

    @cached_property
    def installed_languages(self) -> list[Language]:
        return list(filter(is_installed, self.listed_languages or all_languages()))

    @property
    def languages(self) -> list[Language]:
        """Those that it takes. Of several with one suffix, the first is the default."""
        return self.installed_languages

    @property
    def compilers(self) -> str:
        """As an entrant names them."""
        return ", ".join(language.key for language in self.languages)

    @property
    @abstractmethod
    def source_limit(self) -> int:
        """In bytes, for all of an entry's files."""

    @abstractmethod
    def starters(self) -> dict[str, bytes]:
        """Programs to start from that the problem's compilers take, by file name."""

    @abstractmethod
    def starter(self, language: Language) -> bytes:
        """Empty if there is none in that language."""

    def solutions(self) -> dict[str, bytes]:
        """The author's, by file names that begin with the problem's number."""
        files = self._own_solutions().items()
        return {f"{self.number}-{name.replace('/', '-')}": content for name, content in files}

    @abstractmethod
    def _own_title(self, language: str) -> str: ...

    @abstractmethod
    def _own_solutions(self) -> Mapping[str, bytes]: ...
