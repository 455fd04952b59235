# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""Checks a proof of version 2 by playing it out; docs/reference/gomoku-proofs.md has the argument.

It has a board of its own, and uses nothing of the solver. A cell is `y * size + x`, and a *window*
is five cells in a line. Each window counts its stones, so that a count of `4 * LOSER` is a four of
the loser's, and `3 * WINNER` is a window in which the winner can make one.

A check returns the plies of the win and fills in its zones: the win survives one more stone of the
loser's outside `near`, and a second outside `near` and `far`. A target is `8 * step + symmetry`.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import cython
from cython.cimports.libc.string import memchr, memcpy

from kletka.games.gomoku.proof import ProofError
from kletka.games.gomoku.rules import Cell
from kletka.games.gomoku.symmetry import image

if not cython.compiled:
    from kletka.games.gomoku.compact_checker_types import (
        LOSER,
        MOST_FOURS,
        NONE,
        WINNER,
        Cells,
        State,
        Zones,
        add,
        flip,
        has,
        lowest_bit,
        unite,
    )


class Checker:
    positions: int
    depth: int
    state: State  # the stones, and while it is a key of `recent` or `costly`, a step's number
    board: Cells
    nowhere: Cells
    counts: Any
    window_cells: list[list[int]]
    window_sets: list[Cells]
    windows_at: list[list[int]]
    windows_at_count: list[int]
    path: list[int]
    starts: list[int]
    words: list[int]

    def __init__(self, size: int, winners: Sequence[Cell], losers: Sequence[Cell]) -> None:
        self.size, self.window_count = size, 0
        for x, y, (dx, dy) in product(range(size), range(size), [(1, 0), (0, 1), (1, 1), (1, -1)]):
            add(cython.address(self.board), y * size + x)
            if x + 4 * dx < size and 0 <= y + 4 * dy < size:
                for i in range(5):
                    cell = (y + i * dy) * size + x + i * dx
                    self.window_cells[self.window_count][i] = cell
                    add(cython.address(self.window_sets[self.window_count]), cell)
                    self.windows_at[cell][self.windows_at_count[cell]] = self.window_count
                    self.windows_at_count[cell] += 1
                self.window_count += 1
        for side, stones in ((WINNER, winners), (LOSER, losers)):
            for x, y in stones:
                self.place(side, y * size + x)

    def place(self, side: int, cell: int) -> None:
        flip(cython.address(self.state.stones), cell)
        if side == WINNER:
            flip(cython.address(self.state.winners), cell)
        for i in range(self.windows_at_count[cell]):
            self.counts[self.windows_at[cell][i]] += side

    def _remove(self, side: int, cell: int) -> None:
        flip(cython.address(self.state.stones), cell)
        if side == WINNER:
            flip(cython.address(self.state.winners), cell)
        for i in range(self.windows_at_count[cell]):
            self.counts[self.windows_at[cell][i]] -= side

    def _next_window(self, count: int, start: int) -> int:
        found = memchr(self.counts + start, count, self.window_count - start)
        return cython.cast(cython.p_uchar, found) - self.counts if found else NONE

    def _add_windows(self, count: int, cells: Cells) -> None:
        window = self._next_window(count, 0)
        while window != NONE:
            unite(cells, cython.address(self.window_sets[window]))
            window = self._next_window(count, window + 1)

    def _fives(self, side: int, found: list[int]) -> int:
        """Lists up to two cells on which this side makes five, and returns their number."""
        found[0] = NONE
        window = self._next_window(4 * side, 0)
        while window != NONE:
            for cell in self.window_cells[window][:5]:
                if not has(cython.address(self.state.stones), cell) and cell != found[0]:
                    if found[0] != NONE:
                        found[1] = cell
                        return 2
                    found[0] = cell
            window = self._next_window(4 * side, window + 1)
        return 0 if found[0] == NONE else 1

    def check(self, starts: Any, words: Any, progress: Callable[[int], object]) -> int:
        """The plies of the win from step 1.

        Step n is `words[starts[n] : starts[n + 1]]`: its move, the target of its `*`, and then each
        listed cell and its target. Step 0 is the win by fours, whose `*` is itself.
        """
        self.starts, self.words, self.progress = starts, words, progress
        self.recent: dict[bytes, tuple[int, bytes]] = {}
        self.costly: dict[bytes, tuple[int, bytes]] = {}
        zones = cython.declare(Zones)
        fives = cython.declare(cython.int[2])
        move = self.words[self.starts[1]]
        if move == NONE:
            if self._fives(LOSER, fives):
                raise self._flaw("the loser makes five")
            return self._defences(1, cython.address(zones))
        if self._fives(WINNER, fives):
            return 1
        return self._step(8, NONE, cython.address(zones))

    def _step(self, target: int, current: int, zones: Zones) -> int:
        """The winner is to move, and can't make five. Step `current` named the target."""
        self.positions += 1
        if self.positions % 100_000 == 0:
            self.progress(self.positions)
        if target == NONE:
            raise self._flaw(f"step {current} has no answer")
        if target % 8:
            return self._turned_step(target, zones)
        number = target // 8
        move = self.words[self.starts[number]]
        fives = cython.declare(cython.int[2])
        threats = self._fives(LOSER, fives)
        if threats and fives[0] != move:
            move, number = fives[0], current
        elif number == 0:
            move = self.first_four()
        if threats > 1 or number == NONE:
            raise self._flaw("the loser makes five")
        if move == NONE and number == 0:
            raise self._flaw("there is no win by fours")
        if move == NONE or has(cython.address(self.state.stones), move):
            raise self._flaw(f"step {number} has no move, or its cell is taken")
        self.path[self.depth] = move
        self.depth += 1
        self.place(WINNER, move)
        plies = self._defences(number, zones)
        self._remove(WINNER, move)
        self.depth -= 1
        add(cython.address(zones.near), move)
        self._add_windows(3 * LOSER, cython.address(zones.near))
        self._add_windows(2 * LOSER, cython.address(zones.far))
        return plies + 1

    def _turned_step(self, target: int, zones: Zones) -> int:
        stones = [
            (WINNER if has(cython.address(self.state.winners), cell) else LOSER, cell)
            for cell in range(self.size * self.size)
            if has(cython.address(self.state.stones), cell)
        ]
        turned = []
        for side, cell in stones:
            self._remove(side, cell)
            x, y = image(self._cell(cell), target % 8, self.size)
            turned.append((side, y * self.size + x))
        for side, cell in turned:
            self.place(side, cell)
        plies = self._step(target // 8 * 8, NONE, zones)
        for side, cell in turned:
            self._remove(side, cell)
        for side, cell in stones:
            self.place(side, cell)
        zones.near = self.board
        return plies

    def _defences(self, number: int, zones: Zones) -> int:
        """The loser is to move, and can't make five."""
        fives = cython.declare(cython.int[2])
        threats = self._fives(WINNER, fives)
        if threats == 2:
            zones.near = zones.far = self.nowhere
            add(cython.address(zones.near), fives[0])
            add(cython.address(zones.near), fives[1])
            return 2
        if threats == 1:
            return self._defence(fives[0], number, zones) + 1
        self.state.number = number
        key = cython.cast(cython.p_char, cython.address(self.state))[: cython.sizeof(State)]
        known = self.recent.get(key) or self.costly.get(key)
        if known:
            plies, near = known
            memcpy(cython.address(zones.near), cython.cast(cython.p_char, near), len(near))
        else:
            before = self.positions
            plies = self._every_defence(number, zones)
            near = cython.cast(cython.p_char, cython.address(zones.near))[: cython.sizeof(Cells)]
            if len(self.recent) > 300_000:
                self.recent.clear()
            (self.costly if self.positions - before > 5000 else self.recent)[key] = plies, near
        zones.far = self.board
        return plies

    def _every_defence(self, number: int, zones: Zones) -> int:
        """Plays `*` after a pass, and then each defence that is listed or could spoil that win."""
        after: Zones = cython.declare(Zones)
        self.path[self.depth] = NONE
        self.depth += 1
        plies = self._step(self._target(number, NONE), NONE, cython.address(after))
        self.depth -= 1
        needed = after.near
        for at in range(self.starts[number] + 2, self.starts[number + 1], 2):
            add(cython.address(needed), self.words[at])
        zones.near = needed
        unite(cython.address(zones.near), cython.address(after.far))
        for word in range(8):
            bits = needed.words[word] & ~self.state.stones.words[word]
            while bits:
                cell = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                plies = max(plies, self._defence(cell, number, cython.address(after)))
                unite(cython.address(zones.near), cython.address(after.near))
        return plies + 1

    def _defence(self, cell: int, number: int, zones: Zones) -> int:
        self.path[self.depth] = cell
        self.depth += 1
        self.place(LOSER, cell)
        plies = self._step(self._target(number, cell), number, zones)
        self._remove(LOSER, cell)
        self.depth -= 1
        add(cython.address(zones.near), cell)
        return plies

    def _target(self, number: int, cell: int) -> int:
        for at in range(self.starts[number] + 2, self.starts[number + 1], 2):
            if self.words[at] == cell:
                return self.words[at + 1]
        return self.words[self.starts[number] + 1]

    def first_four(self) -> int:
        """The start of a shortest win by fours. It is then checked like any other move."""
        for fours in range(1, MOST_FOURS + 1):
            move = self._four_within(fours, NONE)
            if move != NONE:
                return move
        return NONE

    def _four_within(self, fours: int, last: int) -> int:
        fives = cython.declare(cython.int[2])
        threats = self._fives(LOSER, fives)
        moves, blocks = cython.declare(cython.int[484]), cython.declare(cython.int[484])
        seen, count = self.nowhere, 0
        window = self._next_window(3 * WINNER, 0) if threats < 2 else NONE
        while window != NONE:
            both = 0  # the sum of the window's two empty cells
            for cell in self.window_cells[window][:5]:
                both += 0 if has(cython.address(self.state.stones), cell) else cell
            for cell in self.window_cells[window][:5]:
                if has(cython.address(self.state.stones), cell) or (threats and cell != fives[0]):
                    continue
                if not has(cython.address(seen), cell):
                    add(cython.address(seen), cell)
                    moves[count], blocks[cell] = cell, both - cell
                    count += 1
                elif blocks[cell] != both - cell:
                    return cell
            window = self._next_window(3 * WINNER, window + 1)
        for i in range(count if fours > 1 else 0):
            move: int = moves[i]
            if threats or last == NONE or self._are_in_line(move, last):
                self.place(WINNER, move)
                self.place(LOSER, blocks[move])
                following = self._four_within(fours - 1, move)
                self._remove(LOSER, blocks[move])
                self._remove(WINNER, move)
                if following != NONE:
                    return move
        return NONE

    def _are_in_line(self, cell: int, other: int) -> bool:
        across = abs(cell % self.size - other % self.size)
        down = abs(cell // self.size - other // self.size)
        return max(across, down) <= 4 and (across == down or across == 0 or down == 0)

    def _cell(self, cell: int) -> Cell:
        return Cell(cell % self.size, cell // self.size)

    def _flaw(self, problem: str) -> ProofError:
        moves = [self.path[i] for i in range(self.depth)]
        line = " ".join(["pass" if move == NONE else str(self._cell(move)) for move in moves])
        return ProofError(f"after {line}: {problem}" if line else problem)
