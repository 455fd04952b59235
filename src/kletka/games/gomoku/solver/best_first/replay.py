# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Plays a strategy out against every defence, to see whether it wins in the board's position.

The prover believes only this: a position is proved when a replay has won it. A replay costs far
less than a search, so strategies from similar positions are tried first.

A function that finds a win returns its plies, and leaves its zones in `self.near` and `self.far`:
the win survives one more defending stone outside `near`, and a second outside both.
"""

from collections.abc import Callable

import cython

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import (
        FIRST,
        FIVE,
        FOUR,
        THREE,
        Cells,
        add,
        discard,
        fill,
        lowest_bit,
        unite,
    )
    from kletka.games.gomoku.shapes import best_shape
    from kletka.games.gomoku.solver.best_first.cache import ReplayCache
    from kletka.games.gomoku.solver.best_first.nodes import (
        BY_FOURS,
        LEAF_PLIES,
        WHITE_WINS,
        answers_of,
        defence_of,
        move_of,
        symmetry_of,
        with_symmetry,
        without_defence,
    )
    from kletka.games.gomoku.solver.best_first.strategies import Strategies
    from kletka.games.gomoku.solver.best_first.symmetries import inverse, turn
    from kletka.games.gomoku.solver.fours import Fours


class Replay:
    work: int  # positions visited, by the prover too
    size: float  # the same for replays alone, as if nothing were cached
    failed_at: int  # the defence that the last list of answers lost to
    stopped: bool  # from then on every replay fails, and a failure means nothing
    poll: Callable[[], bool] | None
    error: BaseException | None
    near: Cells
    far: Cells
    fives: list[int]

    def __init__(self, board: Board, cache: ReplayCache) -> None:
        self.board, self.cache = board, cache
        self.fours = Fours(board)
        self.next_poll = 0

    def begin(self, winner: int, strategies: Strategies) -> None:
        self.winner, self.loser, self.strategies = winner, 1 - winner, strategies

    def key(self) -> int:
        return self.board.key ^ WHITE_WINS * self.winner

    def count(self, work: int) -> None:
        self.work += work
        if self.work >= self.next_poll:
            self.next_poll = self.work + 8192
            self._poll()

    def _poll(self) -> None:
        try:
            if self.poll is not None and self.poll():
                self.stopped = True
        except BaseException as error:
            self.error, self.stopped = error, True

    def find_fives(self, colour: int, last: int) -> int:
        """Lists in `self.fives` where `colour` makes five. Only its `last` move can allow that."""
        if last and best_shape(self.board, colour, last) < FOUR:
            return 0
        return self.board.find(colour, FIVE, self.fives)

    def step(self, step: int, current: int, last: int) -> int:
        """The winner is to move, and has no four. `current` are the answers that led here."""
        self.count(1)
        self.size += 1
        if symmetry_of(step):
            return self._turned_step(step)
        threats = self.find_fives(self.loser, last)
        if threats > 1 or self.stopped or not step:
            return 0
        if threats and self.fives[0] != move_of(step):
            plies = self._play(self.fives[0], current) if current else 0
        elif step == BY_FOURS:
            plies = self.fours.find_thoroughly(self.winner, LEAF_PLIES)
            if plies:
                self.near, self.far = self.fours.near, self.fours.far
        else:
            plies = self._play(move_of(step), answers_of(step))
        if plies:
            self.board.collect(self.loser, FOUR, cython.address(self.near))
            self.board.collect(self.loser, THREE, cython.address(self.far))
        return plies

    def _turned_step(self, step: int) -> int:
        turn(self.board, symmetry_of(step))
        plies = self.step(with_symmetry(step, 0), 0, 0)
        turn(self.board, inverse(symmetry_of(step)))
        fill(cython.address(self.near), True)
        return plies

    def _play(self, move: int, answers: int) -> int:
        if not self.board.is_empty(move) or self.board.is_forbidden(self.winner, move):
            return 0
        self.board.place(self.winner, move)
        plies = self.answers(answers, move)
        self.board.remove(move)
        add(cython.address(self.near), move)
        if self.board.has_two_threes(self.winner, move):
            fill(cython.address(self.near), True)  # a far stone could make it a foul
        return plies + 1 if plies else 0

    def answers(self, answers: int, last: int) -> int:
        """The loser is to move, and has no four."""
        fives = self.find_fives(self.winner, last)
        if fives:
            return self._answer_four(answers, fives)
        key = self.key() ^ self.strategies.at(answers).digest
        size = 0.0
        plies = self.cache.recall(key, cython.address(self.near), cython.address(size))
        if plies < 0:
            before = self.size
            plies = self.answer_all(answers, True)
            if not self.stopped and self.size - before > 3:
                spent = cython.cast(cython.ulonglong, self.size - before)
                self.cache.remember(key, plies, cython.address(self.near), spent)
        else:
            self.size += size
        fill(cython.address(self.far), True)
        return plies

    def _answer_four(self, answers: int, fives: int) -> int:
        block = self.fives[0]
        if self.board.is_forbidden(self.loser, block):
            fill(cython.address(self.near), True)  # a far stone could lift the foul
            plies = 1
        elif fives > 1:
            fill(cython.address(self.near), False)
            fill(cython.address(self.far), False)
            add(cython.address(self.near), self.fives[1])
            plies = 1
        else:
            self.board.place(self.loser, block)
            plies = self.step(self.strategies.after(answers, block), answers, block)
            self.board.remove(block)
        add(cython.address(self.near), block)
        return plies + 1 if plies else 0

    def answer_all(self, answers: int, with_delays: bool) -> int:
        """Neither side has a four. It doesn't ask the cache, so a failure sets `failed_at`.

        Without delays, it skips the fours of the loser's that aren't listed, and proves nothing.
        """
        found = self.strategies.at(answers)
        needed: Cells = cython.declare(Cells)
        near: Cells = cython.declare(Cells)
        longest = self.step(found.otherwise, 0, 0)
        if not longest:
            self.failed_at = 0
            return 0
        needed = near = self.near
        unite(cython.address(near), cython.address(self.far))
        for i in range(found.count):
            cell = defence_of(found.listed[i])
            if self.board.is_empty(cell):
                discard(cython.address(needed), cell)
                step = without_defence(found.listed[i])
                plies = self._answer(cell, step, answers, cython.address(near))
                if not plies:
                    return 0
                longest = max(longest, plies)
        # Fours go last, as each repeats all the rest.
        for fours in range(2 if with_delays else 1):
            for word in range(self.board.words):
                bits = needed.words[word] & self.board.empty.words[word]
                while bits:
                    cell = FIRST + 64 * word + lowest_bit(bits)
                    bits &= bits - 1
                    if fours == (best_shape(self.board, self.loser, cell) >= FOUR):
                        plies = self._answer(cell, found.otherwise, answers, cython.address(near))
                        if not plies:
                            return 0
                        longest = max(longest, plies)
        self.near = near
        return longest + 1

    def _answer(self, cell: int, step: int, answers: int, near: Cells) -> int:
        if self.board.is_forbidden(self.loser, cell):
            fill(near, True)
            return 1
        self.board.place(self.loser, cell)
        plies = self.step(step, answers, cell)
        self.board.remove(cell)
        self.failed_at = cell
        add(near, cell)
        unite(near, cython.address(self.near))
        return plies

    def near_cells(self) -> list[int]:
        """The empty cells in the last win's first zone."""
        return [
            self.fives[i] for i in range(self.board.spell(cython.address(self.near), self.fives))
        ]

    def five_cells(self, colour: int) -> list[int]:
        return [self.fives[i] for i in range(self.find_fives(colour, 0))]

    def whole(self, win: int) -> tuple[int, float]:
        """The plies and the size of a win from this position, whoever is to move."""
        before = self.size
        step: int = cython.declare(cython.ulonglong, win)
        is_loss = not move_of(step) and step != BY_FOURS
        plies = self.answers(answers_of(step), 0) if is_loss else self.step(step, 0, 0)
        return plies, self.size - before
