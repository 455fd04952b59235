"""Numbers the steps of a version 1 proof as they are written, last first. Equal steps are one."""

from collections.abc import Sequence

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.proof import Step
from kletka.games.gomoku.rules import Cell

Answers = tuple[tuple[Cell, int], ...]


class Numbering:
    def __init__(self) -> None:
        self._numbers: dict[tuple[Move, Answers, int], int] = {}
        self._lines: dict[tuple[Move, ...], int] = {}

    def number(self, move: Move, answers: Answers, otherwise: int) -> int:
        """`otherwise` is 0 if there is none."""
        return self._numbers.setdefault((move, answers, otherwise), len(self._numbers) + 1)

    def number_fours(self, line: Sequence[Move]) -> int:
        """Takes both sides' moves in a win by fours, with None for a block that is forbidden."""
        if known := self._lines.get(key := tuple(line)):
            return known
        if len(line) == 1:
            number = self.number(line[0], (), 0)
        else:
            move, block, *rest = line
            answers = ((block, self.number_fours(rest)),) if block else ()
            number = self.number(move, answers, self.number_fours([block or rest[0]]))
        self._lines[key] = number
        return number

    def steps(self) -> dict[int, Step]:
        """The step that was numbered last becomes step 1."""
        end = len(self._numbers) + 1
        return {
            end - number: Step(
                move,
                {cell: end - to for cell, to in answers},
                end - otherwise if otherwise else None,
            )
            for (move, answers, otherwise), number in reversed(self._numbers.items())
        }
