# cython: boundscheck=False, wraparound=False, cdivision=True
"""Counts the ways to place ships on a field, by a transfer-matrix sweep forward and back.

A fleet is placed in reading order: the first free cell either becomes water or starts a ship, which
takes its decks and the cells around them. A *node* is a set of cells still free, so each fleet is
one path from the root to the empty set. A *stock* is the ships still to place, as one mixed-radix
number: placing a ship subtracts its size's stride. Stocks stay out of a node's key; a node has a
run of counts instead, one a stock, so that a move is one hash look-up and one vector addition.

A count that adds to the result is at most the result, which is below 2**51.
"""

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.kletka.games.battleship.odds.nodes import (
    BUCKET_BITS,
    END,
    LAST,
    LAYERS,
    MOVES,
    SIZES,
    Bits,
    CellMoves,
    Count,
    Move,
    Node,
    Run,
    advise_huge_pages,
    highest,
    lowest,
    prefetch,
)
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memset

from kletka.games.battleship.odds.placements import Placement


@cython.final
@cython.cclass
class Sweep:
    """The ways to place `afloat[size]` ships of each size so that they cover `wounded`.

    No placement may pass next to a wounded cell without covering it.
    """

    moves: CellMoves[END]
    move_count: cython.int[END]
    full_stock: cython.int
    stride: cython.int[SIZES]
    holding: Bits[SIZES]  # by size, the stocks that have such a ship
    holds: Run[SIZES]  # the same, as a mask for each count
    nodes: cython.pointer[Node]
    node_count: cython.int
    root: cython.int
    first_in_cell: cython.int[LAYERS]
    buckets: cython.p_int
    order: cython.p_int  # the nodes that lie on some fleet's path, from last cell to first
    order_count: cython.int
    counts: cython.pointer[Count]

    def __init__(
        self, placements: Iterable[Placement], afloat: Sequence[int], wounded: int
    ) -> None:
        self._number_stocks(afloat)
        self._explore(self._list_moves(placements, wounded))

    def __dealloc__(self) -> None:
        free(self.nodes)
        free(self.buckets)
        free(self.order)
        free(self.counts)

    def can_place_all(self) -> bool:
        """Whether there is a way at all. This needs no counting."""
        return bool(self.nodes[LAST].stocks & 1)

    def can_place_some(self) -> bool:
        """Whether there is a way if ships may be left over."""
        return bool(self.nodes[LAST].stocks)

    def count(self) -> tuple[int, list[int]]:
        """The number of ways, and how many of them have a deck on each cell. Call it once."""
        cell: cython.int
        choice: cython.int
        if not self.can_place_all():
            return 0, [0] * END
        self.order = cython.cast(cython.p_int, _zeroed(self.node_count * cython.sizeof(cython.int)))
        self.counts = cython.cast("Count *", _zeroed(self._prune() * cython.sizeof(Count)))
        self._count_forward()
        self._count_back()
        decks = cython.declare(Count[END])
        memset(decks, 0, cython.sizeof(decks))
        for cell in range(END):
            for choice in range(self.move_count[cell]):
                cells: Bits = self.moves[cell][choice].decks
                while cells:
                    decks[lowest(cells)] += self.moves[cell][choice].uses
                    cells &= cells - 1
        return self._ways(self.root, self.full_stock), decks

    def decks_at_rank(self, rank: Count) -> int:
        """The decks of the way with this rank, which is below the number that `count` gave."""
        index: cython.int = self.root
        stock: cython.int = self.full_stock
        choice: cython.int
        decks: Bits = 0
        while index != LAST:
            node: cython.pointer[Node] = self.nodes + index
            moves: cython.pointer[Move] = self.moves[lowest(node.free)]
            for choice in range(MOVES):
                if node.after[choice] and self.holds[moves[choice].size][stock]:
                    left: cython.int = stock - self.stride[moves[choice].size]
                    ways: Count = self._ways(node.after[choice], left)
                    if rank < ways:
                        index, stock = node.after[choice], left
                        decks |= moves[choice].decks
                        break
                    rank -= ways
            else:
                raise IndexError("no way has this rank")
        return int(decks)

    @cython.cfunc
    def _number_stocks(self, afloat: Sequence[int]) -> cython.void:
        size: cython.int
        stock: cython.int
        stocks: cython.int = 1
        for size in range(1, SIZES):
            self.stride[size] = stocks
            stocks *= afloat[size] + 1
        self.full_stock = stocks - 1
        for size in range(SIZES):
            radix: cython.int = afloat[size] + 1
            for stock in range(stocks):
                if size == 0 or stock // self.stride[size] % radix:
                    self.holding[size] |= cython.cast(Bits, 1) << stock
                    self.holds[size][stock] = ~cython.cast(Count, 0)

    @cython.cfunc
    def _list_moves(self, placements: Iterable[Placement], wounded: Bits) -> Bits:
        """Returns the cells that matter: those that a ship can or must cover."""
        cell: cython.int
        usable: Bits = wounded
        for cell in range(END):
            if not wounded >> cell & 1:
                self.moves[cell][0].taken = cython.cast(Bits, 1) << cell
                self.move_count[cell] = 1
        for size, decks, taken in placements:
            move: Move = Move(decks, taken, size, 0)
            cell = lowest(move.decks)
            self.moves[cell][self.move_count[cell]] = move
            self.move_count[cell] += 1
            usable |= move.decks
        return usable

    @cython.cfunc
    def _explore(self, usable: Bits) -> cython.void:
        """Finds every node, with the stocks that reach it."""
        cell: cython.int
        buckets: cython.size_t = LAYERS << BUCKET_BITS
        self.buckets = cython.cast(cython.p_int, _zeroed(buckets * cython.sizeof(cython.int)))
        self.node_count = LAST
        self._node(0)
        self.root = self._node(usable)
        self.nodes[self.root].stocks = cython.cast(Bits, 1) << self.full_stock
        for cell in range(END):
            index: cython.int = self.first_in_cell[cell]
            while index:
                self._expand(index, cell)
                index = self.nodes[index].next_in_cell

    @cython.cfunc
    def _expand(self, index: cython.int, cell: cython.int) -> cython.void:
        choice: cython.int
        cells: Bits = self.nodes[index].free
        stocks: Bits = self.nodes[index].stocks
        for choice in range(self.move_count[cell]):
            move: cython.pointer[Move] = self.moves[cell] + choice
            left: Bits = (stocks & self.holding[move.size]) >> self.stride[move.size]
            if left and not move.decks & ~cells:
                after: cython.int = self._node(cells & ~move.taken)
                self.nodes[after].stocks |= left
                self.nodes[index].after[choice] = after

    @cython.cfunc
    def _node(self, cells: Bits) -> cython.int:
        """Finds or adds the node with these cells free. Adding may move `nodes`."""
        cell: cython.int = lowest(cells) if cells else END
        mixed: Count = cython.cast(Count, cells >> cell) * cython.cast(Count, 0x9E3779B97F4A7C15)
        bucket: cython.int = cell << BUCKET_BITS | mixed >> (64 - BUCKET_BITS)
        index: cython.int = self.buckets[bucket]
        while index:
            if self.nodes[index].free == cells:
                return index
            index = self.nodes[index].next_in_bucket
        index = self.node_count
        if index & (index - 1) == 0:
            moved: cython.p_void = realloc(self.nodes, 2 * index * cython.sizeof(Node))
            if not moved:
                raise MemoryError
            self.nodes = cython.cast("Node *", moved)
        self.node_count += 1
        node: cython.pointer[Node] = self.nodes + index
        memset(node, 0, cython.sizeof(Node))
        node.free = cells
        node.next_in_bucket, self.buckets[bucket] = self.buckets[bucket], index
        node.next_in_cell, self.first_in_cell[cell] = self.first_in_cell[cell], index
        return index

    @cython.cfunc
    def _prune(self) -> cython.size_t:
        """Keeps the stocks that can be placed in full. Returns the counts that they need."""
        cell: cython.int
        choice: cython.int
        needed: cython.int = 1
        self.nodes[LAST].stocks = self.nodes[LAST].high = 1
        for cell in range(END - 1, -1, -1):
            index: cython.int = self.first_in_cell[cell]
            while index:
                node: cython.pointer[Node] = self.nodes + index
                finishing: Bits = 0
                for choice in range(self.move_count[cell]):
                    if node.after[choice]:
                        size: cython.int = self.moves[cell][choice].size
                        left: Bits = self.nodes[node.after[choice]].stocks
                        finishing |= left << self.stride[size] & self.holding[size]
                node.stocks &= finishing
                if node.stocks:
                    node.low, node.high = lowest(node.stocks), highest(node.stocks) + 1
                    node.origin = needed - node.low
                    needed += node.high - node.low
                    self.order[self.order_count] = index
                    self.order_count += 1
                index = node.next_in_cell
        return needed

    @cython.cfunc
    def _count_forward(self) -> cython.void:
        """Makes each count the ways to reach its node with its stock."""
        place: cython.int
        choice: cython.int
        stock: cython.Py_ssize_t
        self.counts[self.nodes[self.root].origin + self.full_stock] = 1
        for place in range(self.order_count - 1, -1, -1):
            self._prefetch_ahead(place, -1)
            node: cython.pointer[Node] = self.nodes + self.order[place]
            moves: cython.pointer[Move] = self.moves[lowest(node.free)]
            here: cython.pointer[Count] = self.counts + node.origin
            for choice in range(MOVES):
                if node.after[choice]:
                    after: cython.pointer[Node] = self.nodes + node.after[choice]
                    stride: cython.int = self.stride[moves[choice].size]
                    holds: cython.pointer[Count] = self.holds[moves[choice].size]
                    there: cython.pointer[Count] = self.counts + after.origin - stride
                    low: cython.int = max(node.low, after.low + stride)
                    for stock in range(low, min(node.high, after.high + stride)):
                        there[stock] += here[stock] & holds[stock]

    @cython.cfunc
    def _count_back(self) -> cython.void:
        """Replaces each count by the ways to finish. A move's uses are the two multiplied."""
        place: cython.int
        choice: cython.int
        stock: cython.Py_ssize_t
        reaching = cython.declare(Run)
        self.counts[self.nodes[LAST].origin] = 1
        for place in range(self.order_count):
            self._prefetch_ahead(place, 1)
            node: cython.pointer[Node] = self.nodes + self.order[place]
            moves: cython.pointer[Move] = self.moves[lowest(node.free)]
            here: cython.pointer[Count] = self.counts + node.origin
            for stock in range(node.low, node.high):
                reaching[stock], here[stock] = here[stock], 0
            for choice in range(MOVES):
                if node.after[choice]:
                    after: cython.pointer[Node] = self.nodes + node.after[choice]
                    stride: cython.int = self.stride[moves[choice].size]
                    holds: cython.pointer[Count] = self.holds[moves[choice].size]
                    there: cython.pointer[Count] = self.counts + after.origin - stride
                    low: cython.int = max(node.low, after.low + stride)
                    uses: Count = 0
                    for stock in range(low, min(node.high, after.high + stride)):
                        finishing: Count = there[stock] & holds[stock]
                        here[stock] += finishing
                        uses += finishing * reaching[stock]
                    moves[choice].uses += uses

    @cython.cfunc
    def _prefetch_ahead(self, place: cython.int, step: cython.int) -> cython.void:
        """The sweeps wait for memory, not arithmetic: asks early for what the next nodes need."""
        choice: cython.int
        if not 12 <= place < self.order_count - 12:
            return
        prefetch(self.nodes[self.order[place + 12 * step]].after)
        far: cython.pointer[Node] = self.nodes + self.order[place + 6 * step]
        near: cython.pointer[Node] = self.nodes + self.order[place + 2 * step]
        for choice in range(MOVES):
            prefetch(cython.address(self.nodes[far.after[choice]].origin))
            if near.after[choice]:
                after: cython.pointer[Node] = self.nodes + near.after[choice]
                stock: cython.int = after.low
                while stock < after.high:
                    prefetch(self.counts + after.origin + stock)
                    stock += 8

    @cython.cfunc
    def _ways(self, index: cython.int, stock: cython.int) -> Count:
        node: cython.pointer[Node] = self.nodes + index
        return self.counts[node.origin + stock] if node.low <= stock < node.high else 0


@cython.cfunc
def _zeroed(size: cython.size_t) -> cython.p_void:
    memory: cython.p_void = calloc(size, 1)
    if not memory:
        raise MemoryError
    if size > 4 << 20:
        advise_huge_pages(memory, size)
    return memory
