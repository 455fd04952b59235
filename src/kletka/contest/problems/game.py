"""A problem whose entries are bots. A process keeps the game that it started with."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path

from kletka.contest.apps import config
from kletka.contest.models import Entry, Try
from kletka.contest.problems.problem import Problem
from kletka.contest.settings import first_release
from kletka.contest.settings.games import load_game, load_house
from kletka.game.bots import Bot, source_bot
from kletka.game.one_file.game import OneFileGame
from kletka.game.one_file.source import without_bots
from kletka.languages.language import Language
from kletka.languages.table import language_named, language_of_file
from kletka.tester.home.export import home_testers
from kletka.translation import LANGUAGES


class GameProblem(Problem):
    is_game = True

    def __init__(self, number: int) -> None:
        super().__init__(number)
        named = self.settings.game or ""
        self.file = config().path(named) if named.lower().endswith(".py") else None  # if not ours
        self._file_digest = _digest(self.file)
        self.game = load_game(config(), number)
        self.house = load_house(config(), number, self.game)
        # Now, so that the site never runs the game's code.
        self._titles = {code: self.game.viewer().title(code) for code in LANGUAGES}
        self.statements = {code: self.game.statement(code) for code in LANGUAGES}

    def has_changed(self) -> bool:
        return _digest(self.file) != self._file_digest

    @property
    def source_limit(self) -> int:
        return self.game.source_limit

    def bot(self, entry: Entry | Try, label: str) -> Bot:
        language = language_named(entry.compiler)
        return source_bot(label, language, bytes(entry.source), entry.file_name)

    def tournament_settings(self) -> dict[str, object]:
        """As the organiser wrote them, so that a new kletka doesn't replay a tournament."""
        written = {key: str(value) for key, value in self.settings.game_settings.items()}
        game = self._file_digest or self.game.name
        return {"game": game, "games": self.settings.games, **written}

    def starters(self) -> dict[str, bytes]:
        files, taken = self.game.starters().items(), self.languages
        return {name: source for name, source in files if any(_suits(name, each) for each in taken)}

    def home_testers(self) -> dict[str, Callable[[], bytes]]:
        return {name: make for name, make in home_testers(self.game).items() if self._takes(name)}

    def _takes(self, file_name: str) -> bool:
        return any(language.takes(file_name) for language in self.languages)

    def starter(self, language: Language) -> bytes:
        files = self.game.starters().items()
        return next((source for name, source in files if _suits(name, language)), b"")

    def rules_file(self) -> dict[str, bytes]:
        """The organiser's file, as a bot may import it: without the author's bots."""
        if self.file and isinstance(self.game, OneFileGame):
            return {self.file.name: without_bots(self.game.source).encode()}
        return {}

    def files_to_build_on(self) -> dict[str, bytes]:
        given = first_release.GIVEN_BUILTINS.get("" if self.file else self.game.name, {})
        builtins = {name: self.game.builtin(bot).source for name, bot in given.items()}
        return builtins | self.starters() | self.rules_file()

    def downloads(self) -> dict[str, bytes]:
        """All that entrants may have before the results."""
        testers = {name: make() for name, make in self.home_testers().items()}
        return testers | self.files_to_build_on()

    def _own_title(self, language: str) -> str:
        return self._titles[language]

    def _own_solutions(self) -> Mapping[str, bytes]:
        return self.game.solutions()


def _suits(starter: str, language: Language) -> bool:
    """A suffix is not enough: under PyPy a bot is a whole program, and not a module."""
    written_in = language_of_file(starter)
    return written_in == language or bool(written_in and written_in.is_cpp and language.is_cpp)


def _digest(file: Path | None) -> str | None:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest() if file else None
    except OSError:
        return None
