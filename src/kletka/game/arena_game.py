"""A game with its settings and limits: all that the arena, the tester and a contest ask of it."""

from abc import ABC, abstractmethod
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from kletka.errors import InputError
from kletka.game.bots import Bot
from kletka.game.home import HomeSetup
from kletka.game.launcher import Hosting, build
from kletka.game.outcome import Outcome, Record
from kletka.game.viewer import Viewer
from kletka.languages.compile_error import CompileError
from kletka.messages import Message, Phrase
from kletka.options import SOURCE_SIZE, Option
from kletka.sandbox.policy import KB, SOURCE_LIMIT
from kletka.translation import gettext as _

_LEARNED = Phrase(
    "habits-are-learned",
    "Opponents can watch their games with your bot, so what it does alike in every game will be "
    "learned.",
)


class TestGame(NamedTuple):
    """One of the tester's games, with what it takes to play it again."""

    bots: tuple[Bot, Bot]
    seeds: tuple[int, int]
    record: Record


class ArenaGame(ABC):
    """It is pickled for the processes that play."""

    name: str
    trusted: bool
    source_limit: int = SOURCE_LIMIT  # bytes in all of a bot's files; the option `source-size`
    test_games = 20  # how many the tester plays

    # Choosing and setting it

    @abstractmethod
    def options(self) -> Sequence[Option]: ...

    @abstractmethod
    def configured(self, values: Mapping[str, Any], *, trusted: bool = False) -> Self:
        """With these parsed values of its options, by name. The others have their defaults."""

    @abstractmethod
    def settings(self) -> dict[str, object]:
        """All that could change a result, to be stored. The keys are options' names."""

    def _source_limit(self, values: Mapping[str, Any]) -> int:
        return int(values.get(SOURCE_SIZE.name, self.source_limit // KB)) * KB

    def _source_setting(self) -> dict[str, object]:
        """The first release had no such setting, and its tournaments must still match."""
        is_raised = self.source_limit != SOURCE_LIMIT
        return {SOURCE_SIZE.name: self.source_limit // KB} if is_raised else {}

    def with_settings(self, given: Mapping[str, object], *, trusted: bool = False) -> Self:
        """For values from a file or from Python, which are checked as on the command line."""
        options, values = {option.name: option for option in self.options()}, {}
        for key, value in given.items():
            if (option := options.get(key.replace("_", "-"))) is None:
                known = ", ".join(name.replace("-", "_") for name in options)
                raise InputError(
                    _("{name} has no setting {key}; there are {known}").format(
                        name=self.name, key=key, known=known
                    )
                )
            try:
                values[option.name] = option.read(value)
            except ArgumentTypeError as error:
                raise InputError(f"{key}: {error}") from error
        return self.configured(values, trusted=trusted)

    # For entrants

    @abstractmethod
    def viewer(self) -> Viewer: ...

    @abstractmethod
    def statement(self, language: str) -> str:
        """In Markdown."""

    @abstractmethod
    def starters(self) -> Mapping[str, bytes]:
        """First bots to copy, by file name."""

    @abstractmethod
    def home_setup(self) -> HomeSetup:
        """For the home tester of Python bots."""

    def own_home_testers(self) -> Mapping[str, Callable[[], bytes]]:
        """Those for other languages: by file name, what makes each."""
        return {}

    @abstractmethod
    def builtins(self) -> Sequence[str]:
        """Their names, from the weakest to the strongest. Every game has `random`."""

    @abstractmethod
    def _builtin(self, name: str) -> Bot: ...

    def builtin(self, name: str) -> Bot:
        if name not in self.builtins():
            known = ", ".join(self.builtins())
            raise InputError(
                _("no built-in bot {name} for {game}; there are {known}").format(
                    name=repr(name), game=self.name, known=known
                )
            )
        return self._builtin(name)

    def solutions(self) -> Mapping[str, bytes]:
        """The author's, to be sent out after a contest, by file name."""
        return {}

    def ladder_warning(self) -> Message:
        """What replays give away of a bot."""
        return _LEARNED()

    # Playing

    @property
    def cores(self) -> int:
        """How many one game needs."""
        return 1

    @property
    def is_timed_by_wall(self) -> bool:
        return False

    @abstractmethod
    def hosting(self, bot: Bot) -> Hosting: ...

    @abstractmethod
    def play(self, bots: tuple[Bot, Bot], seeds: tuple[int, int], meeting: int = 0) -> Outcome:
        """`meeting` counts the games that these two have had before this one."""

    def prepare(self, bot: Bot) -> CompileError | None:
        """Builds the bot ahead of its games. Returns the compiler's complaint, if any."""
        built = build(bot, self.hosting(bot))
        return built if isinstance(built, CompileError) else None

    def require_playable(self, bots: Sequence[Bot]) -> None:  # noqa: B027
        """Raises InputError if the settings don't suit these bots."""

    def extra_files(self, bot: Bot) -> list[str]:
        """Names of files that a program may rely on, though its command doesn't name them."""
        return []

    # Testing a bot

    def recognises(self, bot: Bot) -> bool:
        """Whether the bot is plainly written for this game, for a command that isn't told."""
        return False

    def test_defaults(self, values: Mapping[str, Any]) -> Mapping[str, Any]:
        """Options that keep a test short, to go with those that were given."""
        return {}

    def time_limit(self, bot: Bot) -> float:
        """For a whole game."""
        return self.hosting(bot).seconds

    def check_protocol(self, bot: Bot) -> tuple[bool, list[Message]]:
        """Ahead of the test games: whether it can play at all, and lines that say more."""
        return True, []

    def explain(self, bot: Bot, games: Sequence[TestGame]) -> Iterable[Message]:
        """After the test games: lines on the fault, if the last has one, and on what was risky."""
        return ()
