# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The teacher's tree search for one move, which pauses whenever it needs the teacher's opinion.

The root follows Gumbel AlphaZero (Danihelka and others, 2022): it draws moves without replacement,
and shares the visits among fewer and fewer of the best. Other nodes choose by PUCT. An edge's
chances are for the side that plays it, and a node whose kept moves all lose counts as lost.
"""

import cython
from cython.cimports.kletka.games.gomoku.training.records import (
    AREA,
    BRANCHES,
    DRAWN,
    MOST_NODES,
    UNDECIDED,
    Chances,
    Edge,
    Node,
    Opinion,
    blend,
    certain,
    lead,
    seen_by,
    uniform,
)
from cython.cimports.libc.math import expf, logf, sqrtf

if not cython.compiled:
    from kletka.games.gomoku.training.state import State

# Without it the logits would drift apart from round to round, and no new move would be tried.
SOFTEN = cython.declare(cython.float, 0.85)
LOGITS_A_LEAD = cython.declare(cython.float, 16)
IMPOSSIBLE = cython.declare(cython.float, -1e9)


def _average(node: Node) -> Chances:
    """Over the visits, except those of moves that are now known to lose."""
    chances, visits = node.estimate, 1
    for i in range(node.count):
        if node.edges[i].visits and node.edges[i].outcome != 1 - node.colour:
            visits += node.edges[i].visits
            share = cython.cast(cython.float, node.edges[i].visits) / visits
            chances = blend(chances, node.edges[i].chances, share)
    return chances


def _outcome(node: Node) -> int:
    outcome: int = 1 - node.colour
    for i in range(node.count):
        if node.edges[i].outcome == node.colour:
            outcome = node.colour
            break
        if node.edges[i].outcome == UNDECIDED:
            outcome = UNDECIDED
        elif node.edges[i].outcome == DRAWN and outcome != UNDECIDED:
            outcome = DRAWN
    return outcome


def _most_promising(node: Node) -> Edge:
    visits, tried, left = 1, 0.0, 1e-9
    for i in range(node.count):
        if node.edges[i].outcome == UNDECIDED:
            visits += node.edges[i].visits
            left += node.edges[i].prior
            tried += node.edges[i].prior if node.edges[i].visits else 0
    untried = lead(_average(node)) - 0.25 * sqrtf(tried / left)
    pull = 1.1 * sqrtf(visits) / left
    best, most = cython.address(node.edges[0]), IMPOSSIBLE
    for i in range(node.count):
        edge = cython.address(node.edges[i])
        worth = lead(edge.chances) if edge.visits else untried
        worth += pull * edge.prior / (1 + edge.visits)
        if edge.outcome == UNDECIDED and worth > most:
            best, most = edge, worth
    return best


class Tree:
    logits: list[float]  # the root's, by place in the frame
    noise: list[float]  # by the root's edge
    path: list[Edge]  # from the root to the position on the board
    parents: list[Node]
    nodes: list[Node]

    def __init__(self, state: State, seed: int) -> None:
        self.state = state
        self.random = seed

    def plant(self, budget: int) -> None:
        """Makes the position on the board the root, which then waits for `expand`."""
        self.size = self.depth = 0
        self.root_played = self.state.played
        self.budget = min(budget, MOST_NODES - 1)

    def expand(self, opinion: Opinion) -> None:
        """Adds the waiting position with its likeliest moves, and goes back to the root."""
        node = cython.address(self.nodes[self.size])
        node.colour, node.count, node.estimate = self.state.played & 1, 0, opinion.chances
        keys = cython.declare(cython.float[17])
        if not self.size:
            for i in range(AREA):
                self.logits[i] = IMPOSSIBLE
        for i in range(self.state.count):
            index = self.state.index(self.state.moves[i])
            key = logit = SOFTEN * opinion.moves[index]
            if not self.size:
                self.logits[index] = logit
                key -= logf(-logf(0.999999 * uniform(cython.address(self.random))))
            if node.count < BRANCHES:
                node.count += 1
            elif key <= keys[BRANCHES - 1]:
                continue
            place = node.count - 1
            while place and keys[place - 1] < key:
                keys[place], node.edges[place] = keys[place - 1], node.edges[place - 1]
                place -= 1
            keys[place], node.edges[place].logit = key, logit
            node.edges[place].cell = self.state.moves[i]
        for i in range(node.count):
            node.edges[i].child = node.edges[i].visits = 0
            node.edges[i].outcome = UNDECIDED
            node.edges[i].prior = expf(max(node.edges[i].logit - keys[0], -20))
            if not self.size:
                self.noise[i] = keys[i] - node.edges[i].logit
        if self.depth:
            self.path[self.depth - 1].child = self.size
        self.size += 1
        self._back_up()

    def descend(self) -> bool:
        """Puts the next position to judge on the board. Returns False when the search is over."""
        while self.size <= self.budget and _outcome(self.nodes) == UNDECIDED:
            node, edge = self.nodes, self._next_at_root()
            while True:
                self.parents[self.depth], self.path[self.depth] = node, edge
                self.depth += 1
                if not edge.child:
                    break
                self.state.follow(edge.cell)
                node = cython.address(self.nodes[edge.child])
                edge = _most_promising(node)
            edge.outcome = self.state.play(edge.cell)
            if edge.outcome == UNDECIDED:
                return True
            self._back_up()
        return False

    def conclude(self, target: Opinion) -> int:
        """Writes what the search has found about the root, and returns the move to play."""
        untried = self._untried_lead()
        best, most, top = 0, IMPOSSIBLE, IMPOSSIBLE
        for i in range(self.nodes[0].count):
            edge = cython.address(self.nodes[0].edges[i])
            logit = edge.logit + self._gain(edge, untried)
            self.logits[self.state.index(edge.cell)] = logit
            if edge.visits and logit + 0.5 * self.noise[i] > most:
                best, most = edge.cell, logit + 0.5 * self.noise[i]
        for i in range(AREA):
            top = max(top, self.logits[i])
        total = 0
        for i in range(AREA):
            target.moves[i] = expf(max(self.logits[i] - top, -60))
            total += target.moves[i]
        for i in range(AREA):
            target.moves[i] = target.moves[i] / total if self.logits[i] > IMPOSSIBLE else 0
        target.chances, total = self.nodes[0].estimate, 0
        for i in range(self.nodes[0].count):
            edge = cython.address(self.nodes[0].edges[i])
            if edge.visits:
                share = target.moves[self.state.index(edge.cell)] * edge.visits + 1e-20
                total += share
                target.chances = blend(target.chances, edge.chances, share / total)
        return best

    def _back_up(self) -> None:
        while self.depth:
            self.depth -= 1
            edge, colour = self.path[self.depth], self.parents[self.depth].colour
            edge.visits += 1
            if edge.child:
                node = cython.address(self.nodes[edge.child])
                edge.outcome = _outcome(node)
                edge.chances = seen_by(_average(node), node.colour == colour)
            if edge.outcome != UNDECIDED:
                edge.chances = certain(edge.outcome, colour)
        self.state.take_back(self.root_played)

    def _next_at_root(self) -> Edge:
        """The least visited of the best few, which are halved as the budget is spent."""
        halvings = 3 * (self.size - 1) // self.budget
        few = max(2, min(8, self.budget // 2) >> halvings)
        untried = self._untried_lead()
        keys = cython.declare(cython.float[16])
        for i in range(self.nodes[0].count):
            edge = cython.address(self.nodes[0].edges[i])
            keys[i] = edge.logit + self.noise[i] + self._gain(edge, untried)
            keys[i] = keys[i] if edge.outcome == UNDECIDED else IMPOSSIBLE
        chosen = cython.NULL
        for _ in range(few):
            best = 0
            for i in range(self.nodes[0].count):
                best = i if keys[i] > keys[best] else best
            edge = cython.address(self.nodes[0].edges[best])
            if not chosen or (keys[best] > IMPOSSIBLE and edge.visits < chosen.visits):
                chosen = edge
            keys[best] = IMPOSSIBLE
        return chosen

    def _gain(self, edge: Edge, untried: float) -> float:
        """What the search adds to a logit of the root. A known end counts for more than a guess."""
        if not edge.visits:
            return 0
        weight = 1.0 if edge.outcome == UNDECIDED else 1.25
        gain: float = LOGITS_A_LEAD * (weight * lead(edge.chances) - untried)
        return gain

    def _untried_lead(self) -> float:
        """An untried move is taken to be like the tried ones that the teacher believed in."""
        total, weight, visits = 0, 1e-30, 0
        for i in range(self.nodes[0].count):
            edge = cython.address(self.nodes[0].edges[i])
            if edge.visits:
                total += edge.prior * lead(edge.chances)
                weight += edge.prior
                visits += edge.visits
        mean: float = (lead(self.nodes[0].estimate) + visits * total / weight) / (1 + visits)
        return mean
