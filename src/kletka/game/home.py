"""What a game gives the home tester, the one Python file in which an entrant tries a bot."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kletka.game.outcome import Record
from kletka.game.seats import Decision

# A module's source; or what makes, from a seed, an object that has a module's functions.
Opponent = bytes | Callable[[int], object]


class HomeRules(ABC):
    """Runs inside the tester, so all that it uses must be plain Python that runs anywhere."""

    functions: Sequence[str]  # that a bot defines
    games: int  # against each opponent
    seconds: float  # of CPU time; infinite if the referee keeps the clock

    @abstractmethod
    def opponents(self) -> Mapping[str, Opponent]:
        """By name, from the weakest."""

    @abstractmethod
    def host(self, module: Any, requests: Iterator[str]) -> object:
        """Turns the referee's lines into calls of the bot."""

    @abstractmethod
    def referee(self, seats: Sequence[Any], seeds: tuple[int, int]) -> Decision:
        """A seat has the methods of a sandbox's `Process`."""

    @abstractmethod
    def draw(self, record: Record) -> Iterable[str]: ...


@dataclass(frozen=True)
class HomeSetup:
    rules: type[HomeRules]
    arguments: Mapping[str, object]  # for `rules`, and such as JSON holds
    library: Sequence[str] = ()  # kletka's modules that a bot may import
    modules: Mapping[str, str] = field(default_factory=dict)  # others, with their sources
