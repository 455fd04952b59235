"""The fleets that agree with a board: how many, where their decks lie, and each by its rank."""

import random

from kletka.games.battleship.odds.board import HIT, SUNK, UNKNOWN, Board, afloat
from kletka.games.battleship.odds.impossible import check_marks, explain
from kletka.games.battleship.odds.placements import cells_marked, placements
from kletka.games.battleship.odds.sweep import Sweep
from kletka.games.battleship.rules import CELLS, DECK, WATER

_EMPTY = Board()


class Odds:
    """Counts the legal fleets that agree with `board`, or raises `ImpossibleBoardError`.

    `fleets` is their number and `decks[cell]` how many have a deck there. `shot` is the unknown
    cell with the most, the first in reading order among equals; None once the fleet is sunk.
    """

    def __init__(self, board: Board = _EMPTY) -> None:
        check_marks(board)
        self._sweep = Sweep(placements(board), afloat(board), cells_marked(board, HIT))
        fleets, decks = self._sweep.count()
        if not fleets:
            raise explain(board)
        self._sunk = cells_marked(board, SUNK)
        self.board = board
        self.fleets: int = fleets
        self.decks: tuple[int, ...] = tuple(
            fleets if mark == SUNK else count
            for mark, count in zip(board.cells, decks, strict=True)
        )
        targets = (cell for cell in range(CELLS) if board.cells[cell] == UNKNOWN and decks[cell])
        self.shot: int | None = max(targets, key=decks.__getitem__, default=None)

    def fleet(self, rank: int) -> str:
        """Each rank from 0 to `fleets - 1` gives another fleet, as 100 marks of `.` and `#`."""
        if not 0 <= rank < self.fleets:
            raise IndexError(f"no fleet has rank {rank}; ranks run from 0 to {self.fleets - 1}")
        decks = self._sweep.decks_at_rank(rank) | self._sunk
        return f"{decks:0{CELLS}b}"[::-1].replace("0", WATER).replace("1", DECK)

    def draw(self, rng: random.Random | None = None) -> str:
        """One of the fleets, each exactly as likely as any other."""
        return self.fleet((rng or random.SystemRandom()).randrange(self.fleets))
