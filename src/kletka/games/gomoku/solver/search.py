# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""A depth-first search for a forced win, which builds the proof as it goes.

Zones spare it most defences. A win comes with two sets of cells, `near` and `far`: it still works
after one more defending stone outside `near`, and a second outside both. So the defender first
passes, and then only the cells in that win's `near` need answers of their own. They must cover the
zones that checker.py works out.

Effort steers it: the attacker shares a node's effort among his moves by their odds. Once a move has
survived its likeliest defence, the other defences get more, called `later_effort`.

Hints make similar positions cheap: a step that won nearby is tried first, at no cost in effort.

A node is named by the plies that remain: odd with the attacker to move, even with the defender.
A function that finds a win leaves its zones in `self.near` and `self.far`.
"""

from collections.abc import Callable

import cython
from cython.cimports.libc.math import log2f, sqrtf
from cython.cimports.libc.stdlib import free, malloc

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import (
        BLACK,
        FIVE,
        FOUR,
        MOST_PLIES,
        THREE,
        Cells,
        add,
        contains,
        discard,
        fill,
        unite,
    )
    from kletka.games.gomoku.shapes import best_shape, makes_two_fours
    from kletka.games.gomoku.solver.choices import Chooser, Mode
    from kletka.games.gomoku.solver.fours import Fours
    from kletka.games.gomoku.solver.memory import Memory
    from kletka.games.gomoku.solver.records import BUSY_SLOTS, Choice, Frame, Step

# Mixed into a position's key, to keep apart the questions that are asked about it.
WHITE_ATTACKS = cython.declare(cython.int, 0x10001)
FOURS_ONLY = cython.declare(cython.int, 0x20002)
BLOCKED = cython.declare(cython.int, 0x40004)
DEFENDING = cython.declare(cython.int, 0x80008)


class Search:
    nodes: int
    error: BaseException | None
    line: list[int]  # by node, the move being tried; 0 for a pass, and above the root
    near: Cells
    far: Cells

    def __init__(self, board: Board, memory: Memory, poll: Callable[[], bool] | None) -> None:
        """`poll` is called now and then, and stops the search by returning True or by raising."""
        self.board = board
        self.memory = memory
        self.poll = poll
        self.fours = Fours(board)
        self.chooser = Chooser(board)
        size = (MOST_PLIES + 1) * cython.sizeof(Frame)
        self.frames = cython.cast(cython.pointer(Frame), malloc(size))
        if not self.frames:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.frames)

    def run(
        self,
        attacker: int,
        to_move: bool,
        mode: Mode,
        plies: int,
        effort: float,
        hint: int,
        allowance: int,
        shared: bool,
    ) -> int:
        """The win, or 0. After `allowance` nodes it sets `memory.stopped`, and 0 means nothing."""
        self.attacker = self.chooser.attacker = attacker
        self.mode = self.chooser.mode = mode
        self.shared = shared
        self.salt = WHITE_ATTACKS * attacker + (FOURS_ONLY if mode == Mode.FOURS else 0)
        self.last_node = self.nodes + allowance
        for i in range(1, 5):
            self.line[plies + i] = 0
        with cython.nogil:
            if to_move:
                return self._attack(plies, effort, self.memory.step(hint))
            if self._find_fives(1 - attacker, 0, self.frames[plies].choice.moves):
                return 0
            return self._defend(0, plies, effort, effort, self.memory.step(hint))

    def _poll(self) -> None:
        try:
            if self.poll is not None and self.poll():
                self.memory.stopped = True
        except BaseException as error:
            self.error = error
            self.memory.stopped = True

    def _attack(self, plies: int, effort: float, hint: Step) -> int:
        self.nodes += 1
        if self.nodes % 4096 == 0:
            self._poll()
        if self.nodes > self.last_node:
            self.memory.stopped = True
        fives = self.frames[plies].choice.moves
        if self._find_fives(self.attacker, self.line[plies + 2], fives):
            return 1
        threats = self._find_fives(1 - self.attacker, self.line[plies + 1], fives)
        if threats > 1 or plies < 3 or self.memory.stopped:
            return 0
        if threats and self.board.is_forbidden(self.attacker, fives[0]):
            return 0
        if plies == 3 and not threats:
            return self._quick_win(plies)
        return self._look_up_or_search(plies, effort, hint, fives[0] if threats else 0)

    def _find_fives(self, colour: int, last: int, fives: list[int]) -> int:
        """A four is never left unanswered, so only a colour's last move can have made one."""
        if last and best_shape(self.board, colour, last) < FOUR:
            return 0
        return self.board.find(colour, FIVE, fives)

    def _look_up_or_search(self, plies: int, effort: float, hint: Step, block: int) -> int:
        """A forced `block` is keyed as if played, so that fours in any order meet in the table."""
        key = self.board.key ^ self.salt
        if block:
            key ^= self.board.stone_key(self.attacker, block) ^ BLOCKED
        known = self.memory.recall(key)
        win = self._reuse(known.win, plies, block)
        if win or known.none_within >= plies:
            return win
        grade = cython.cast(cython.int, 4 * log2f(1 + effort)) if self.mode == Mode.LIKELY else 255
        tried = (
            self.mode != Mode.EXACT and known.tried_plies >= plies and known.tried_effort >= grade
        )
        first_node = self.nodes
        if block:
            if hint or not tried:
                win = self._play(block, plies, effort, effort, hint)
        else:
            win = 0 if tried else self._quick_win(plies)
            if win:
                return win
            hinted = hint.move if hint else 0
            if self.board.is_empty(hinted) and not self.board.is_forbidden(self.attacker, hinted):
                win = self._play(hinted, plies, effort, effort, hint)
            if not win and not tried:
                win = self._choose_attack(plies, effort, hinted, grade - known.tried_effort)

        if win:
            known.win = win
        elif tried or self.memory.stopped:
            return 0
        elif self.mode == Mode.EXACT:
            known.none_within = plies
        else:
            known.tried_plies, known.tried_effort = plies, grade
        work = cython.cast(cython.int, 2 * log2f(1 + self.nodes - first_node)) + (4 if win else 1)
        known.work = max(known.work, work)
        self.memory.remember(key, known)
        return win

    def _reuse(self, win: int, plies: int, block: int) -> int:
        """A win from the table, if it is short enough, made to start with any forced `block`."""
        if not win or self.memory.plies(win) > plies:
            return 0
        near, far = cython.address(self.near), cython.address(self.far)
        self.memory.load_zones(win, near, far)
        step = self.memory.step(win)
        if not block or step.move == block:
            return win
        add(near, block)
        if self.board.has_two_threes(self.attacker, block):
            fill(near, True)
        return self.memory.keep(block, step, near, far)

    def _quick_win(self, plies: int) -> int:
        win = self.fours.find(self.attacker, plies)
        if win:
            self.near, self.far = self.fours.near, self.fours.far
        return win

    def _choose_attack(self, plies: int, effort: float, tried: int, rise: int) -> int:
        """`rise` is how far the effort is above this node's last, in quarters of a doubling."""
        if self.mode == Mode.LIKELY:
            if effort < 3:
                return 0
            # A cheap win has a small proof, so the effort rises by stages.
            win = self._attack(plies, effort / 8, cython.NULL) if effort > 30 and rise > 16 else 0
            if win:
                return win
        choice = cython.address(self.frames[plies].choice)
        self.chooser.attacks(choice, plies, effort, cython.address(self.line[plies + 1]))
        first_round, i = choice.count, -1
        while i + 1 < choice.count and not self.memory.stopped:
            i += 1
            cell = choice.moves[i]
            if cell == tried or self.board.is_forbidden(self.attacker, cell):
                continue
            if 0 < i < first_round and self._defer(choice, i):
                continue
            later_effort = effort * sqrtf(sqrtf(choice.shares[i]))
            win = self._play(cell, plies, effort * choice.shares[i], later_effort, cython.NULL)
            if win:
                return win
        return 0

    def _defer(self, choice: Choice, index: int) -> bool:
        """Puts a move off to the end if another thread is at it; by then it is in the table."""
        ticket = self.board.key + choice.moves[index]
        if not self.shared or self.memory.busy[ticket % BUSY_SLOTS] != ticket:
            return False
        choice.moves[choice.count] = choice.moves[index]
        choice.shares[choice.count] = choice.shares[index]
        choice.count += 1
        return True

    def _mark_busy(self, cell: int, plies: int, effort: float, busy: bool) -> None:
        if self.shared and plies > 5 and (effort > 16 or self.mode != Mode.LIKELY):
            ticket = self.board.key + cell
            self.memory.busy[ticket % BUSY_SLOTS] = ticket if busy else 0

    def _play(self, cell: int, plies: int, effort: float, later_effort: float, hint: Step) -> int:
        self._mark_busy(cell, plies, effort, True)
        self.line[plies] = cell
        stone = self.board.stone_key(self.attacker, cell)
        self.memory.prefetch_entry(self.board.key ^ stone ^ self.salt ^ DEFENDING)
        self.board.place(self.attacker, cell)
        win = self._defend(cell, plies - 1, effort, later_effort, hint)
        self.board.remove(cell)
        self._mark_busy(cell, plies, effort, False)
        return win

    def _defend(self, move: int, plies: int, effort: float, later_effort: float, hint: Step) -> int:
        """Answers every defence to `move`, which is on the board. The defender has no four."""
        frame = cython.address(self.frames[plies])
        draft, near = cython.address(frame.draft), cython.address(frame.near)
        draft.move, draft.count, draft.otherwise, draft.moved_to = 0, 0, 0, 0
        fill(near, False)
        fives = self._find_fives(self.attacker, move, frame.choice.moves)
        if fives:
            if not self._answer_four(plies, fives, effort, hint):
                return 0
        elif (
            plies < 4
            or self.mode == Mode.FOURS
            or not self._answer_all(plies, effort, later_effort, hint)
        ):
            return 0
        longest = self.memory.plies(draft.otherwise)
        for i in range(draft.count):
            longest = max(longest, self.memory.plies(draft.answers[i].win))
        draft.plies = longest + (2 if move else 1)
        if move:
            add(near, move)
            if self.board.has_two_threes(self.attacker, move):
                fill(near, True)
        self.near, self.far = frame.near, frame.far
        return self.memory.keep(move, draft, near, cython.address(frame.far))

    def _answer_four(self, plies: int, fives: int, effort: float, hint: Step) -> bool:
        frame = cython.address(self.frames[plies])
        near, far = cython.address(frame.near), cython.address(frame.far)
        block = frame.choice.moves[0]
        fill(far, False)
        if not self._answer(block, plies, effort, hint):
            return False
        frame.draft.otherwise = 1
        for i in range(min(fives, 2)):
            add(near, frame.choice.moves[i])
        self.board.collect(1 - self.attacker, FOUR, near)
        self.board.collect(1 - self.attacker, THREE, far)
        return True

    def _answer_all(self, plies: int, effort: float, later_effort: float, hint: Step) -> bool:
        frame = cython.address(self.frames[plies])
        draft: Step = cython.address(frame.draft)
        needed = cython.address(frame.needed)
        draft.otherwise = self._quick_win(plies - 1)
        if draft.otherwise:
            self._take_zones_of_pass(frame)
        elif plies == 4 and not (self.mode == Mode.EXACT and self.board.renju):
            return False
        else:
            if self.mode == Mode.LIKELY and not self.memory.step(hint.otherwise if hint else 0):
                # A quiet move has many defences, so it must be likely, or have won nearby.
                effort /= 100
                if effort < 4:
                    return False
            self.chooser.collect_defences(needed)

        # Most moves fail, so the likeliest defence goes even before the pass.
        key = self.board.key ^ self.salt ^ DEFENDING
        known = self.memory.recall(key)
        first = known.tried_plies + 256 * known.tried_effort
        if not self.board.is_empty(first):
            first = self.chooser.first_defence(needed, cython.address(self.line[plies + 1]))
        if first and not self._answer(first, plies, effort, hint):
            return False
        if not draft.otherwise and not self._answer_pass(plies, later_effort):
            return False
        if first and contains(needed, first):
            discard(needed, first)
        else:
            draft.count = 0
        if self._answer_needed(plies, later_effort, hint):
            fill(cython.address(frame.far), True)
            return draft.otherwise != 0 or draft.count != 0
        if not self.memory.stopped:
            known.tried_plies, known.tried_effort = self.refutation & 255, self.refutation >> 8
            known.work = 12
            self.memory.remember(key, known)
        return False

    def _take_zones_of_pass(self, frame: Frame) -> None:
        frame.needed = self.near
        unite(cython.address(frame.near), cython.address(self.near))
        unite(cython.address(frame.near), cython.address(self.far))

    def _answer_pass(self, plies: int, effort: float) -> bool:
        """It takes no hint: most other answers will copy this win, so it should be the smallest."""
        frame = cython.address(self.frames[plies])
        self.line[plies] = 0
        frame.draft.otherwise = self._attack(plies - 1, effort, cython.NULL)
        if frame.draft.otherwise:
            self._take_zones_of_pass(frame)
            return True
        # Only in freestyle is a stone never worse for its owner than a pass.
        fill(cython.address(frame.needed), True)
        fill(cython.address(frame.near), True)
        return self.mode == Mode.EXACT and not self.board.freestyle

    def _answer_needed(self, plies: int, effort: float, hint: Step) -> bool:
        frame = cython.address(self.frames[plies])
        choice = cython.address(frame.choice)
        self.chooser.defences(
            choice, cython.address(frame.needed), cython.address(self.line[plies + 1])
        )
        first_round, i = choice.count, -1
        while i + 1 < choice.count:
            i += 1
            if i < first_round and self._defer(choice, i):
                continue
            if not self._answer(choice.moves[i], plies, effort, hint):
                self.refutation = choice.moves[i]
                return False
        return True

    def _answer(self, cell: int, plies: int, effort: float, hint: Step) -> bool:
        """Adds the win after this defence to the node's draft."""
        frame = cython.address(self.frames[plies])
        draft = cython.address(frame.draft)
        if self.board.is_forbidden(1 - self.attacker, cell):
            fill(cython.address(frame.near), True)  # a far stone could lift the foul
            return True
        win = self._recall_exchange(cell, plies) if draft.otherwise else 0
        if not win:
            stone = self.board.stone_key(1 - self.attacker, cell)
            self.memory.prefetch_entry(self.board.key ^ stone ^ self.salt)
            next_hint = self._hint_after(cell, draft, hint)
            self._mark_busy(cell, plies, effort, True)
            self.line[plies] = cell
            self.board.place(1 - self.attacker, cell)
            win = self._attack(plies - 1, effort, next_hint)
            self.board.remove(cell)
            self._mark_busy(cell, plies, effort, False)
        if not win:
            return False
        draft.answers[draft.count].cell = cell
        draft.answers[draft.count].win = win
        draft.count += 1
        if win != 1:  # not `>`: a C long holds it, which on Windows has 32 bits
            unite(cython.address(frame.near), cython.address(self.near))
            unite(cython.address(frame.far), cython.address(self.far))
        return True

    def _recall_exchange(self, cell: int, plies: int) -> int:
        """The known win after a defending four and its block, found without playing either."""
        defender = 1 - self.attacker
        if (
            best_shape(self.board, defender, cell) != FOUR
            or makes_two_fours(self.board, defender, cell)
            or (self.board.renju and self.attacker == BLACK)
        ):
            return 0
        block = self.board.gap(defender, cell)
        stones = self.board.stone_key(defender, cell) ^ self.board.stone_key(self.attacker, block)
        known = self.memory.recall(self.board.key ^ stones ^ self.salt ^ BLOCKED)
        return self._reuse(known.win, plies - 1, block)

    def _hint_after(self, cell: int, draft: Step, hint: Step) -> Step:
        """The hint for the position after this defence."""
        for i in range(hint.count if hint else 0):
            if hint.answers[i].cell == cell and self.memory.step(hint.answers[i].win):
                return self.memory.step(hint.answers[i].win)
        if draft.count and best_shape(self.board, 1 - self.attacker, cell) >= FOUR:
            return draft  # after the block, this node's own answers are likely to work again
        if self.memory.step(draft.otherwise):
            return self.memory.step(draft.otherwise)
        return self.memory.step(hint.otherwise if hint else 0)
