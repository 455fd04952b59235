"""What `solve` can say about a position, always for the side to move."""

from dataclasses import dataclass, field

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.proof import Proof


@dataclass(frozen=True)
class Decided:
    line: tuple[Move, ...]  # the longest resistance, up to the five
    plies: int
    shortest: bool  # whether `plies` is proved to be the least
    proof: Proof | None = field(default=None, repr=False, compare=False)

    @property
    def move(self) -> Move:
        return self.line[0]


class Win(Decided):
    """The side to move makes five within `plies`, whatever the defence."""


class Loss(Decided):
    """The other side makes five within `plies`, whatever the defence."""


@dataclass(frozen=True)
class Neither:
    """Proved: neither side can force five within `plies`, or ever if that is None."""

    plies: int | None


@dataclass(frozen=True)
class Unknown:
    """The search was cut short. Neither side can force five within `plies`."""

    plies: int


Result = Win | Loss | Neither | Unknown


@dataclass(frozen=True)
class Progress:
    seconds: float
    nodes: int
    ruled_out: int  # no win or loss within so many plies
    found: int | None  # the plies of the best win (odd) or loss (even) so far
    # In a long search: the move being proved (None in a loss), and the defences that it has beaten.
    move: Move = None
    answered: int = 0
    defences: int = 0
