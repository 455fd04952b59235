"""Writes a strategy of the prover's as a proof of version 2."""

from kletka.games.gomoku.board import Board
from kletka.games.gomoku.proof import BY_FOURS, TURNED, CompactSteps, Step, compact_line
from kletka.games.gomoku.rules import Cell
from kletka.games.gomoku.solver.best_first.strategies import Strategies, unpack


def compact_steps(board: Board, strategies: Strategies, win: int) -> CompactSteps:
    """A step's new followers are numbered together, and then each one's own, depth first."""
    numbers = {unpack(win)[1]: 1}
    lines = {}
    seen: set[int] = set()
    waiting = [unpack(win)[1]]
    while waiting:
        move, answers = step = waiting.pop()
        otherwise, listed = strategies.open(answers)
        targets, new = {}, []
        for word in [*sorted(listed, key=unpack), otherwise]:
            defence, following, symmetry = unpack(word)
            if following[1] and following not in numbers:
                numbers[following] = len(numbers) + 1
                new.append(following)
            targets[defence] = numbers[following] + TURNED * symmetry if following[1] else BY_FOURS
        others = targets.pop(0)
        by_cell = {Cell(*board.coordinates(cell)): to for cell, to in targets.items()}
        played = Cell(*board.coordinates(move)) if move else None
        lines[numbers[step]] = compact_line(numbers[step], Step(played, by_cell, others), seen)
        waiting += reversed(new)
    return CompactSteps([lines[number] for number in range(1, len(lines) + 1)])
