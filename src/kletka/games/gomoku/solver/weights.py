"""The ranking's weights on disk: hundredths, 16 a line, the attacker's and then the defender's."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kletka.games.gomoku.solver.ranking import feature_count, set_weights

PATH = Path(__file__).with_suffix(".txt")


@cache
def load() -> None:
    values = [int(word) / 100 for word in PATH.read_text().split()]
    set_weights(values[: feature_count()], values[feature_count() :])


def save(path: Path, attack: Sequence[float], defence: Sequence[float]) -> None:
    words = [str(round(100 * value)) for value in (*attack, *defence)]
    path.write_text("".join(" ".join(words[i : i + 16]) + "\n" for i in range(0, len(words), 16)))
