# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Plays a winning strategy out: into its longest line, or into the steps of a version 1 proof."""

from collections.abc import Iterator
from contextlib import contextmanager

import cython

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.proof import Step
from kletka.games.gomoku.rules import Cell
from kletka.games.gomoku.solver.numbering import Numbering

if not cython.compiled:
    from kletka.games.gomoku.solver.best_first.nodes import (
        BY_FOURS,
        LEAF_PLIES,
        answers_of,
        defence_of,
        move_of,
        symmetry_of,
        with_symmetry,
    )
    from kletka.games.gomoku.solver.best_first.replay import Replay
    from kletka.games.gomoku.solver.best_first.symmetries import image, inverse, turn


class Exporter:
    replay: Replay
    cells: dict[int, Cell]  # by the board's cell, the position's own: the board may be turned
    numbers: dict[tuple[int, int], tuple[tuple[tuple[Cell, int], ...], int]]

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.board, self.strategies = self.replay.board, self.replay.strategies
        self.winner, self.loser = self.replay.winner, self.replay.loser
        sides = range(self.board.size)
        self.cells = {self.board.cell(x, y): Cell(x, y) for x in sides for y in sides}
        self.numbering = Numbering()
        self.numbers = {}

    @contextmanager
    def _turned(self, symmetry: int) -> Iterator[None]:
        cells, numbers = self.cells, self.numbers
        self.cells = {image(self.board, cell, symmetry): own for cell, own in cells.items()}
        self.numbers = {}
        turn(self.board, symmetry)
        yield
        turn(self.board, inverse(symmetry))
        self.cells, self.numbers = cells, numbers

    def _resolve(self, step: int, current: int) -> tuple[int, int]:
        """The winner's move and the answers that follow it; zeros for a win by fours."""
        if self.replay.find_fives(self.loser, 0) and self.replay.fives[0] != move_of(step):
            return self.replay.fives[0], current
        return move_of(step), answers_of(step)

    def _fours(self) -> list[Move]:
        """The line of a win by fours, in which None stands for a forbidden block."""
        plies = self.replay.fours.find_thoroughly(self.winner, LEAF_PLIES)
        return [self.cells.get(cell) for cell in self.replay.fours.moves_found(self.winner, plies)]

    def _defences(self, answers: int) -> list[int]:
        """The legal defences that need answers of their own, when the winner has no four."""
        otherwise, listed = self.strategies.open(answers)
        self.replay.step(otherwise, 0, 0)
        cells = sorted({*self.replay.near_cells(), *[defence_of(word) for word in listed]})
        return [cell for cell in cells if self._is_legal(cell)]

    def _is_legal(self, cell: int) -> bool:
        return self.board.is_empty(cell) and not self.board.is_forbidden(self.loser, cell)

    def steps(self, win: int) -> dict[int, Step]:
        if move_of(win) or win == BY_FOURS:
            self._number(win, 0)
        else:
            answers, otherwise = self._number_answers(answers_of(win))
            self.numbering.number(None, answers, otherwise)
        return self.numbering.steps()

    def _number(self, step: int, current: int) -> int:
        if symmetry_of(step):
            with self._turned(symmetry_of(step)):
                return self._number(with_symmetry(step, 0), 0)
        move, answers = self._resolve(step, current)
        if not move:
            return self.numbering.number_fours(self._fours())
        self.board.place(self.winner, move)
        key = self.board.key, answers
        if key not in self.numbers:
            self.numbers[key] = self._number_answers(answers)
        self.board.remove(move)
        return self.numbering.number(self.cells[move], *self.numbers[key])

    def _number_answers(self, answers: int) -> tuple[tuple[tuple[Cell, int], ...], int]:
        fives = self.replay.find_fives(self.winner, 0)
        if fives:
            block, other = self.replay.fives[0], self.replay.fives[1]
            otherwise = self.numbering.number_fours([self.cells[block]])
            if not self._is_legal(block):
                return (), otherwise
            if fives > 1:
                second = self.numbering.number_fours([self.cells[other]])
                return ((self.cells[block], second),), otherwise
            defences = [block]
        else:
            otherwise = self._number(self.strategies.after(answers, 0), 0)
            defences = self._defences(answers)
        listed = []
        for cell in defences:
            self.board.place(self.loser, cell)
            number = self._number(self.strategies.after(answers, cell), answers)
            self.board.remove(cell)
            listed.append((self.cells[cell], number))
        return tuple(listed), otherwise

    def line(self, win: int) -> list[Move]:
        """The longest resistance, up to the five."""
        if move_of(win) or win == BY_FOURS:
            return self._line(win, 0)
        return self._line_of_answers(answers_of(win))

    def _line(self, step: int, current: int) -> list[Move]:
        if symmetry_of(step):
            with self._turned(symmetry_of(step)):
                return self._line(with_symmetry(step, 0), 0)
        move, answers = self._resolve(step, current)
        if not move:
            if None not in (fours := self._fours()):
                return fours
            move, answers = self.replay.fours.line[0], self.strategies.only_fours
        self.board.place(self.winner, move)
        rest = self._line_of_answers(answers)
        self.board.remove(move)
        return [self.cells[move], *rest]

    def _line_of_answers(self, answers: int) -> list[Move]:
        others = [cell for cell in self.cells if self._is_legal(cell)]
        fives = self.replay.find_fives(self.winner, 0)
        block, second = self.replay.fives[0], self.replay.fives[1]
        if fives and not self._is_legal(block):
            return [self.cells[others[0]] if others else None, self.cells[block]]
        if fives > 1:
            return [self.cells[block], self.cells[second]]
        wanted = self.replay.answers(answers, 0) - 1
        best, longest = 0, 0
        for cell in [block] if fives else [*self._defences(answers), *others]:
            self.board.place(self.loser, cell)
            plies = self.replay.step(self.strategies.after(answers, cell), answers, cell)
            self.board.remove(cell)
            if longest < plies <= wanted:
                best, longest = cell, plies
            if plies == wanted:
                break
        if not best:
            return [None, *self._line(self.strategies.after(answers, 0), 0)]
        self.board.place(self.loser, best)
        rest = self._line(self.strategies.after(answers, best), answers)
        self.board.remove(best)
        return [self.cells[best], *rest]
