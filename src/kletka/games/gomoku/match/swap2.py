"""The Swap2 opening between two engines, by the protocol's SWAP2BOARD.

The first sets three stones. The second takes black, plays white's move, or adds two stones. If it
added two, the first takes black or plays white's move.
"""

from collections.abc import Sequence

from kletka.games.gomoku.match import phrases
from kletka.games.gomoku.match.gomocup import Brain
from kletka.games.gomoku.rules import Cell
from kletka.sandbox.faults import Forfeit

# By the stones on the board: how many an answer may add, and the fault of any other number.
_ALLOWED = {
    0: ((3,), phrases.NOT_THREE_STONES),
    3: ((0, 1, 2), phrases.NOT_A_FIRST_CHOICE),
    5: ((0, 1), phrases.NOT_A_LAST_CHOICE),
}


def negotiate(
    brains: Sequence[Brain], size: int, moves: list[Cell], forfeits: dict[int, Forfeit]
) -> tuple[int, int]:
    """Adds to `moves`. Returns the opening's length and black's seat, or adds to `forfeits`."""
    for seat in (0, 1, 0):
        opening = len(moves)
        try:
            added = stones_to_add(brains[seat], size, moves)
        except Forfeit as forfeit:
            message = phrases.AT_MOVE(move=opening + 1, fault=forfeit.message)
            forfeits[seat] = Forfeit(forfeit.reason, message)
            return opening, 0
        moves += added
        if len(added) < 2:
            break
    return opening, 1 - seat if added else seat


def stones_to_add(brain: Brain, size: int, stones: Sequence[Cell]) -> list[Cell]:
    """No stones mean that it takes black. So few can make neither a five nor a foul."""
    counts, fault = _ALLOWED[len(stones)]
    board = list(stones)
    if (answer := brain.swap2(stones)) is None:
        # The protocol has a manager fall back on the mandatory commands.
        for _ in range(1 if stones else 3):
            _place(brain.move_on_new_board(board), size, board)
    elif len(answer) not in counts:
        raise Forfeit("move", fault(count=len(answer)))
    for cell in answer or ():
        _place(cell, size, board)
    return board[len(stones) :]


def _place(cell: Cell, size: int, board: list[Cell]) -> None:
    if min(cell) < 0 or max(cell) >= size:
        raise Forfeit("move", phrases.OFF_BOARD(x=cell.x, y=cell.y))
    if cell in board:
        raise Forfeit("move", phrases.CELL_TAKEN(cell=str(cell), first=board.index(cell) + 1))
    board.append(cell)
