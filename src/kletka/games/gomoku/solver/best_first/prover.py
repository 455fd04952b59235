# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""One thread's best-first search for a forced win, a kin of proof-number search.

In place of a proof number, a position has a cost: the work that its proof is expected to need. The
network sets it at first. Then it is the least cost of the winner's moves, or the sum of the costs
of the open defences. The winner tries cheap moves and the loser costly ones (see settings.py).

A visit has a budget of work. With none, a position is only evaluated; its next visit expands it. A
visit returns the step or the answers that win, or returns 0 and leaves the cost in `self.cost`. A
hint is a strategy that won in a similar position: it is replayed, or else repaired move by move.

A four and its block have no node. Threads share nodes without locks, which is safe because no win
comes from a node's fields: `_finish` replays it.
"""

from typing import Any

import cython

from kletka.games.gomoku.solver.best_first.settings import SETTINGS

if not cython.compiled:
    from kletka.games.gomoku.solver.best_first.expander import Expander
    from kletka.games.gomoku.solver.best_first.guide import Guide
    from kletka.games.gomoku.solver.best_first.nodes import (
        BY_FOURS,
        DEFENDING,
        LEAF_PLIES,
        NEVER,
        Edge,
        Node,
        answers_of,
        make_step,
        move_of,
        symmetry_of,
    )
    from kletka.games.gomoku.solver.best_first.replay import Replay
    from kletka.games.gomoku.solver.best_first.tree import Tree

HOPELESS: float = NEVER


class Prover:
    guide: Guide
    replay: Replay
    settings: Any
    cost: float

    def __init__(self, guide: Guide, replay: Replay) -> None:
        self.guide, self.replay, self.settings = guide, replay, SETTINGS
        self.board, self.fours = self.replay.board, self.replay.fours
        self.expander = Expander(guide, replay, SETTINGS)

    def run(self, tree: Tree, winner: int, to_move: bool, budget: float) -> int:
        """The step that wins, or 0. The side to move must have no four."""
        self.tree, self.strategies = tree, tree.strategies
        self.winner, self.loser = winner, 1 - winner
        self.replay.begin(winner, tree.strategies)
        centre = self.board.cell(self.board.size // 2, self.board.size // 2)
        with cython.nogil:
            if not to_move:
                return make_step(0, self._defend(0, 0, budget))
            if self.board.empty_count == self.board.size * self.board.size:
                return self._play(centre, 0, budget)
            return self._attack(0, 0, cython.NULL, budget)

    def _may_go_on(self, start: int, budget: float) -> bool:
        is_full = self.tree.pool.is_full or self.strategies.pool.is_full
        return self.replay.work - start < budget and not self.replay.stopped and not is_full

    def _share(self, edge: Edge, start: int, budget: float) -> float:
        """The budget of the edge's next visit."""
        share: float = edge.work * self.settings.visit_share
        return min(share, budget - (self.replay.work - start))

    def _is_worth_replaying(self, step: int) -> bool:
        most = self.settings.replay_factor * self.cost + self.settings.replay_size
        return answers_of(step) != 0 and self.strategies.size(step) < most

    def _attack(self, last: int, hint: int, parent: Node, budget: float) -> int:
        """The winner is to move, after the defence `last` at the node `parent`."""
        self.replay.count(1)
        threats = self.replay.find_fives(self.loser, last)
        if threats:
            block = self.replay.fives[0]
            if threats > 1 or self.board.is_forbidden(self.winner, block):
                self.cost = NEVER
                return 0
            return self._play(block, answers_of(hint) if move_of(hint) == block else 0, budget)
        node = self.tree.find(self.replay.key())
        if not node:
            if self.fours.find(self.winner, LEAF_PLIES):
                return BY_FOURS
            if not budget:
                self.cost = self.expander.estimate(self.winner)
                is_won = self._is_worth_replaying(hint) and self.replay.step(hint, 0, last) > 0
                return hint if is_won else 0
            draft = self.expander.attacks(hint)
            node, self.cost = self.tree.keep(draft), draft.cost
        return self._search_attacks(node, hint, parent, budget) if node else 0

    def _search_attacks(self, node: Node, hint: int, parent: Node, budget: float) -> int:
        start = self.replay.work
        edge = self._choose_attack(node)
        while edge and not node.win and self._may_go_on(start, budget):
            if not edge.hint:
                edge.hint = self._hint_for(edge.cell, hint, parent)
            before = self.replay.work
            win = self._play(edge.cell, answers_of(edge.hint), self._share(edge, start, budget))
            if win:
                node.win = win
            edge.cost = self.cost
            edge.work += self.replay.work - before
            self.expander.rate_attack(edge)
            edge = self._choose_attack(node)
        node.work += self.replay.work - start
        self.cost = node.cost + self.settings.work_cost * node.work
        return node.win

    def _choose_attack(self, node: Node) -> Edge:
        """Null if every move has failed. Sets the node's cost."""
        chosen: Edge = cython.declare(cython.pointer(Edge), cython.NULL)
        cheapest: Edge = cython.declare(cython.pointer(Edge), cython.NULL)
        for i in range(node.count):
            edge = cython.address(node.edges[i])
            if edge.cost < NEVER:
                if not cheapest or edge.cost < cheapest.cost:
                    cheapest = edge
                if not chosen or edge.urgency < chosen.urgency:
                    chosen = edge
        if not chosen:
            node.cost = NEVER
            return chosen
        node.cost = cheapest.cost
        is_due = chosen.urgency * self.settings.cheapest_share < cheapest.urgency
        return chosen if is_due else cheapest

    def _hint_for(self, move: int, hint: int, parent: Node) -> int:
        """A step with this move: the position's own hint, or the smallest that won beside it."""
        if move_of(hint) == move and not symmetry_of(hint):
            return hint
        best = 0
        for i in range(parent.count if parent else 0):
            win = parent.edges[i].win
            fits = move_of(win) == move and not symmetry_of(win)
            if fits and (not best or self.strategies.size(win) < self.strategies.size(best)):
                best = win
        return best

    def _play(self, move: int, hint: int, budget: float) -> int:
        self.guide.place(self.winner, move)
        answers = self._defend(move, hint, budget)
        self.guide.remove(self.winner, move)
        return make_step(move, answers) if answers else 0

    def _defend(self, last: int, hint: int, budget: float) -> int:
        """The loser is to move, and has no four."""
        self.replay.count(1)
        fives = self.replay.find_fives(self.winner, last)
        if fives:
            return self._answer_four(fives, hint, budget)
        node = self.tree.find(self.replay.key() ^ DEFENDING)
        if not node:
            if not budget:
                return self._evaluate_defence(last, hint)
            otherwise = BY_FOURS if self.fours.find(self.winner, LEAF_PLIES) else 0
            node = self._expand_defences(cython.NULL, otherwise, hint)
        return self._search_defences(node, hint, budget) if node else 0

    def _answer_four(self, fives: int, hint: int, budget: float) -> int:
        block = self.replay.fives[0]
        if fives > 1 or self.board.is_forbidden(self.loser, block):
            return self.strategies.only_fours
        self.guide.place(self.loser, block)
        step = self._attack(block, self.strategies.after(hint, block), cython.NULL, budget)
        self.guide.remove(self.loser, block)
        if self.cost < NEVER:
            self.cost *= self.settings.four_factor
        return self.strategies.keep_single(step) if step else 0

    def _evaluate_defence(self, last: int, hint: int) -> int:
        if self.fours.find(self.loser, LEAF_PLIES):
            self.cost = NEVER
            return 0
        self.cost = self.expander.estimate(self.loser)
        only_fours = self.strategies.only_fours
        if not self.fours.find(self.winner, LEAF_PLIES):
            self.cost = self.cost * self.settings.quiet_factor + self.settings.quiet_cost
        elif self.cost < self.settings.threat_cost and self.replay.answers(only_fours, last):
            return only_fours
        is_won = (
            self._is_worth_replaying(make_step(0, hint)) and self.replay.answers(hint, last) > 0
        )
        return hint if is_won else 0

    def _expand_defences(self, old: Node, otherwise: int, hint: int) -> Node:
        """Null if the search has to stop."""
        draft = self.expander.defences(old, otherwise, hint)
        self.cost = draft.cost if draft else self.expander.estimate(self.loser)
        return self.tree.keep(draft) if draft else draft

    def _search_defences(self, node: Node, hint: int, budget: float) -> int:
        start = self.replay.work
        while not node.win:
            if node.edges[0].win and not node.is_complete:
                complete = self.tree.find(node.key)  # another thread may have made it
                if not complete or not complete.is_complete:
                    complete = self._expand_defences(node, node.edges[0].win, hint)
                if not complete:
                    break
                node = complete
                continue
            edge = self._choose_defence(node)
            if not edge and node.is_complete:
                self._finish(node)
            if node.cost >= NEVER or not self._may_go_on(start, budget):
                break
            if edge:
                self._visit_defence(node, edge, self._share(edge, start, budget))
        node.work += self.replay.work - start
        self.cost = node.cost + self.settings.work_cost * node.work
        return answers_of(node.win)

    def _choose_defence(self, node: Node) -> Edge:
        """Null if only delays are left open. Sets the node's cost."""
        chosen: Edge = cython.declare(cython.pointer(Edge), cython.NULL)
        total, best, delays, is_open = 0.0, -1.0, 0, False
        # The first stone has no alternative, so its weakest replies go first and lend their wins.
        easiest_first = self.board.empty_count + 1 == self.board.size * self.board.size
        for i in range(node.count):
            edge: Edge = cython.address(node.edges[i])
            if edge.win:
                continue
            if edge.cost >= NEVER:
                node.cost = NEVER
                return edge
            cost = edge.cost
            if edge.is_delay:
                cost *= edge.weight * self.settings.delay_weight
                delays += 1
            else:
                cost *= 1 if edge.cell else self.settings.pass_weight
                is_open = True
            total += cost
            urgency = cost * edge.urgency
            if easiest_first:
                urgency = 1 / (edge.weight + 1e-9) if edge.cell else NEVER
            if edge.is_busy:
                urgency *= 1e-12
            if urgency > best:
                chosen, best = edge, urgency
        node.cost = min(total * (1 + self.settings.delay_factor * delays), NEVER / 2)
        return chosen if is_open else cython.NULL

    def _visit_defence(self, node: Node, edge: Edge, budget: float) -> None:
        edge.is_busy = True
        before = self.replay.work
        otherwise = node.edges[0].win
        if otherwise != BY_FOURS or edge.work > self.settings.thorough_work:
            self._try_as_pass(edge, otherwise)
        if not edge.win:
            if edge.cell:
                self.guide.place(self.loser, edge.cell)
            hint = edge.hint if answers_of(edge.hint) else otherwise
            win = self._attack(edge.cell, hint, node, budget)
            if edge.cell:
                self.guide.remove(self.loser, edge.cell)
            if win:
                edge.win = win
            else:
                edge.cost = self.cost
        edge.work += self.replay.work - before
        self.expander.rate_defence(edge)
        edge.is_busy = False

    def _try_as_pass(self, edge: Edge, otherwise: int) -> None:
        """A defence that loses like a pass takes no room in the proof."""
        if otherwise and edge.cell and not edge.saw_pass:
            self.board.place(self.loser, edge.cell)
            if self.replay.step(otherwise, 0, edge.cell):
                edge.win = otherwise
            self.board.remove(edge.cell)
            edge.saw_pass = not self.replay.stopped

    def _finish(self, node: Node) -> None:
        """Replays the node's answers, which proves it or shows a four that is more than a delay."""
        for i in range(1, node.count):
            if not node.edges[i].is_delay:
                self._try_as_pass(cython.address(node.edges[i]), node.edges[0].win)
        answers = self.strategies.keep(self.expander.list_answers(node))
        if not answers:
            return
        before = self.replay.size
        if self.replay.answers(answers, 0):
            if not self.strategies.at(answers).size:
                self.strategies.at(answers).size = self.replay.size - before
            node.win = make_step(0, answers)
        else:
            self._find_real_fours(node, answers)

    def _find_real_fours(self, node: Node, answers: int) -> None:
        """Blames each four that spoils the answers alone, or else the first of several that do."""
        found = False
        for i in range(1, node.count):
            edge = cython.address(node.edges[i])
            if edge.is_delay and not self._is_only_delay(edge.cell, answers):
                self._open_four(edge, answers)
                found = True
        if not found and not self.replay.answer_all(answers, True):
            for i in range(1, node.count):
                if node.edges[i].cell == self.replay.failed_at:
                    self._open_four(cython.address(node.edges[i]), answers)

    def _is_only_delay(self, cell: int, answers: int) -> bool:
        """Whether the answers hold after this four and its block, if no other four follows."""
        block = self.board.gap(self.loser, cell)
        self.board.place(self.loser, cell)
        if (
            self.replay.find_fives(self.loser, cell) > 1
            or move_of(self.strategies.after(answers, cell)) == block
        ):
            plies = self.replay.step(self.strategies.after(answers, cell), answers, cell)
        else:
            self.board.place(self.winner, block)
            if self.replay.find_fives(self.winner, block):
                plies = self.replay.answers(answers, block)
            else:
                plies = self.replay.answer_all(answers, False)
            self.board.remove(block)
        self.board.remove(cell)
        return plies > 0

    def _open_four(self, edge: Edge, answers: int) -> None:
        if edge.is_delay and not self.replay.stopped:
            edge.is_delay = False
            edge.hint = make_step(self.board.gap(self.loser, edge.cell), answers)
