"""Gomoku and Renju: positions, a solver, and proofs that can be checked."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kletka.games.gomoku.analysis import Analysis, Variation, analyse
    from kletka.games.gomoku.checker import verify
    from kletka.games.gomoku.position import Position
    from kletka.games.gomoku.proof import Proof, ProofError
    from kletka.games.gomoku.rules import Cell, Colour, Foul, Rule
    from kletka.games.gomoku.solver.results import Loss, Neither, Progress, Unknown, Win
    from kletka.games.gomoku.solver.schedule import solve

__all__ = [
    "Analysis",
    "Cell",
    "Colour",
    "Foul",
    "Loss",
    "Neither",
    "Position",
    "Progress",
    "Proof",
    "ProofError",
    "Rule",
    "Unknown",
    "Variation",
    "Win",
    "analyse",
    "solve",
    "verify",
]

_MODULES = (
    "rules",
    "position",
    "proof",
    "checker",
    "solver.results",
    "solver.schedule",
    "analysis",
)


def __getattr__(name: str) -> object:
    """Imports on first use, so that a command loads only what it needs."""
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"kletka.games.gomoku.{module}"), name, None):
            globals()[name] = found
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
