"""The odds of a board that a user keeps in a file."""

from kletka.errors import InputError
from kletka.games.battleship.grid import draw_grid, read_grid
from kletka.games.battleship.odds.board import MARKS, Board
from kletka.games.battleship.odds.counts import Odds
from kletka.games.battleship.odds.impossible import ImpossibleBoardError
from kletka.text import source_name


def read_odds(path: str | None) -> Odds:
    """`None` and `-` mean standard input. An impossible board's message shows what to blame."""
    board = Board(read_grid(path, MARKS))
    try:
        return Odds(board)
    except ImpossibleBoardError as error:
        picture = draw_grid(board.cells, error.cells) if error.cells else []
        raise InputError("\n".join([f"{source_name(path)}: {error}", *picture])) from error
