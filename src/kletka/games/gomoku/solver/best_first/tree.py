# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The positions that the prover has expanded, and the strategies that it has found for them.

A node's edges hold what is known of its children, which are found by their keys. So transpositions
share a node, and any node may be dropped: its parents keep its estimate or its win.
"""

from typing import Any

import cython
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kletka.games.gomoku.solver.best_first.nodes import DEFENDING, EDGE_WORDS, NODE_HEAD, Node
    from kletka.games.gomoku.solver.best_first.pool import Pool
    from kletka.games.gomoku.solver.best_first.strategies import Strategies


class Tree:
    def __init__(self, node_bytes: int, strategy_bytes: int) -> None:
        self.pool = Pool(node_bytes)
        self.strategies = Strategies(strategy_bytes)

    def _at(self, at: int) -> Node:
        node: Node = cython.cast(cython.pointer(Node), self.pool.words + at)
        return node if at else cython.NULL

    def find(self, key: int) -> Node:
        return self._at(self.pool.find(key))

    def keep(self, draft: Node) -> Node:
        """Stores a node in place of any other for its position. Null if there is no room."""
        length = NODE_HEAD + EDGE_WORDS * draft.count
        at = self.pool.allocate(length)
        if at:
            memcpy(self._at(at), draft, 8 * length)
            self.pool.enter(at)
        return self._at(at)

    def adopt(self, source: "Tree", least_work: float) -> bool:
        """Copies the nodes that had this much work, and say more. Returns whether all fitted."""
        draft: Node = cython.declare(Node)
        for slot in range(source.pool.slots):
            node = source._at(source.pool.index[slot])
            if not node or node.work < least_work:
                continue
            own = self.find(node.key)
            if own != cython.NULL and (own.win != 0 or (own.work >= node.work and not node.win)):
                continue
            memcpy(cython.address(draft), node, 8 * (NODE_HEAD + EDGE_WORDS * node.count))
            draft.win = self.strategies.adopt(source.strategies, node.win)
            if node.win:
                draft.count = 0
            for i in range(draft.count):
                edge = cython.address(draft.edges[i])
                edge.is_busy = False
                edge.win = self.strategies.adopt(source.strategies, edge.win)
                edge.hint = 0 if edge.win else self.strategies.adopt(source.strategies, edge.hint)
            self.pool.grow()
            if self.strategies.pool.is_full or not self.keep(cython.address(draft)):
                return False
        return True

    def describe(self, key: int, defending: bool) -> tuple[int, float, list[Any]] | None:
        """The win, the work and the edges (as dictionaries) of a position's node."""
        node = self.find(key ^ DEFENDING if defending else key)
        return (node.win, node.work, [node.edges[i] for i in range(node.count)]) if node else None
