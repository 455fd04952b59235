# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""One thread's alpha-beta search.

Scores are for the side to move. A five on ply n from the root is worth FIVE_NOW - n, and anything
past DECIDED is such a win. Depth is fractional: the network's doubt of a move is taken off it.
A scout only asks whether a score is above alpha, and `cuts` says that it is expected to be. The
margins, in points and plies, were tuned together in self-play.

Invariant: a four is answered inside `_play`, so in `_visit` neither side has one.
"""

import cython
from cython.cimports.kletka.games.gomoku.engine.kernels import NAT, next_below, prefetch
from cython.cimports.kletka.games.gomoku.engine.records import (
    DECIDED,
    DEEPEST,
    EXACT,
    FIVE_NOW,
    LOWER,
    UPPER,
    WAYS,
)
from cython.cimports.libc.math import logf
from cython.cimports.posix.time import CLOCK_MONOTONIC, clock_gettime, timespec

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.engine.candidates import list_candidates
    from kletka.games.gomoku.engine.network import Network
    from kletka.games.gomoku.engine.table import Table
    from kletka.games.gomoku.layout import FIVE, FOUR, MOST_MOVES
    from kletka.games.gomoku.shapes import best_shape, makes_two_fours
    from kletka.games.gomoku.solver.fours import Fours

    _LOG: list[float] = []

for _count in range(1, MOST_MOVES + 1):
    _LOG[_count] = logf(_count)


def _win_on(ply: int) -> int:
    score: int = FIVE_NOW - ply
    return score


def _from_further(score: int, plies: int) -> int:
    """The score as seen from so many plies earlier, when a five is that much further off."""
    return score - plies if score > DECIDED else score + plies if score < -DECIDED else score


def plies_to_five(score: int) -> int | None:
    """Of a decided score, the ply on which the winner makes five."""
    return FIVE_NOW - abs(score) if abs(score) > DECIDED else None


class Search:
    statics: list[int]  # by ply
    history: list[list[float]]  # by colour and cell, what its successes add to its logit
    killers: list[int]  # by ply, the move that last refuted a sibling
    moves: list[list[int]]

    def __init__(self, size: int, rule: str, weights: bytes, table: Table) -> None:
        self.table = table
        self.board = Board(size, rule)
        self.network = Network(self.board, weights)
        self.fours = Fours(self.board)
        self.sight = 33  # the plies of the longest win by fours that a node looks for
        self.noise = self.seed = 0  # the greatest error to add to the network's score
        self.nodes = self.most_nodes = 0
        self.deadline = 0.0  # by time.monotonic
        self.stopped = False
        self.move = self.best_score = 0

    def place(self, colour: int, cell: int) -> None:
        self.board.place(colour, cell)
        self.network.touch(colour, cell)

    def remove(self, colour: int, cell: int) -> None:
        self.board.remove(cell)
        self.network.touch(colour, cell)

    def begin(self, colour: int) -> bool:
        """Sets `move` to a first guess, or 0 if it has none. Returns whether to deepen it."""
        self.nodes = self.next_look = self.move = self.best_score = 0
        self.stopped = False
        moves = self.moves[0]
        if self.board.find(colour, FIVE, moves):
            self.move, self.best_score = moves[0], _win_on(1)
            return False
        for i in range(self.board.find(1 - colour, FIVE, moves)):
            if self.move or self.board.is_forbidden(colour, moves[i]):
                self.best_score = -_win_on(2)
            else:
                self.move = moves[i]
        if self.move or self.best_score:
            return False
        plies = self.fours.find(colour, self.sight)
        if plies:
            self.move, self.best_score = self.fours.line[0], _win_on(plies)
            return False
        threatened = cython.declare(cython.bint[1])
        count = list_candidates(self.board, colour, moves, threatened)
        if not count:
            if threatened[0]:
                self.move, self.best_score = self._token_defence(colour), -_win_on(4)
            return False
        self.best_score = self.statics[0] = self._static(colour)
        self.network.rank(colour, moves, count)
        self.move = next_below(self.network.avx2, moves, count, 1 << 30) & 1023
        return True

    def _token_defence(self, colour: int) -> int:
        """Against two threats, stops one: the opponent may not have seen the other."""
        moves = self.moves[0]
        for i in range(self.board.find(1 - colour, FOUR, moves)):
            is_threat = makes_two_fours(self.board, 1 - colour, moves[i])
            if is_threat and not self.board.is_forbidden(colour, moves[i]):
                return moves[i]
        return 0

    def deepen(self, colour: int, depth: int) -> bool:
        """Improves `move` and `best_score`. Returns whether it got to the end."""
        side, plies = cython.cast(cython.int, colour), cython.cast(cython.int, depth)
        with cython.nogil:
            self._deepen(side, plies)
        return not self.stopped

    def _deepen(self, colour: int, depth: int) -> None:
        """Searches a narrow window around the last score, and widens it on the side that fails."""
        width = 30 if depth > 3 and abs(self.best_score) < DECIDED else 2 * FIVE_NOW
        low, high = self.best_score - width, self.best_score + width
        while True:
            low, high = max(low, -FIVE_NOW), min(high, FIVE_NOW)
            self.network.score(colour)
            score = self._try_moves(colour, low, high, depth, 0, False, self.move)
            if self.stopped or low < score < high:
                return
            width = 2 * width if abs(score) < DECIDED else 2 * FIVE_NOW
            if score <= low:
                low = score - width
            else:
                high = score + width

    def _play(
        self, colour: int, cell: int, alpha: int, beta: int, depth: float, ply: int, cuts: bool
    ) -> int:
        """The mover's score after a legal move. `depth` and `cuts` are for the node after it."""
        other = 1 - colour
        block = 0
        if best_shape(self.board, colour, cell) >= FOUR:
            if makes_two_fours(self.board, colour, cell):
                return _win_on(ply + 3)
            block = self.board.gap(colour, cell)
        self.place(colour, cell)
        self.nodes += 1
        if not block:
            prefetch(self.table.entries + WAYS * (self._key(other) & self.table.mask))
            score = -self._visit(other, -beta, -alpha, depth, ply + 1, cuts)
        elif self.board.is_forbidden(other, block):
            score = _win_on(ply + 3)
        else:
            if ply < DEEPEST:
                self.statics[ply + 1] = -self.statics[ply]
            score = -self._play(other, block, -beta, -alpha, depth, ply + 1, not cuts)
        self.remove(colour, cell)
        return score

    def _visit(self, colour: int, alpha: int, beta: int, depth: float, ply: int, cuts: bool) -> int:
        """Tries each cheap way to score a node, before its moves."""
        if self._must_stop() or not self.board.empty_count:
            return 0
        if alpha >= _win_on(ply + 3):
            return alpha
        if beta <= -_win_on(ply + 4):
            return beta
        is_scout = beta - alpha == 1
        known = self.table.recall(self._key(colour))
        stored = _from_further(known.score, ply)
        if (
            is_scout
            and known.bound & (LOWER if stored >= beta else UPPER)
            and (known.depth + 1 > depth or abs(stored) > DECIDED)
        ):
            return stored
        static = self._static(colour)
        score = stored if known.bound & (LOWER if stored > static else UPPER) else static
        if depth <= 0 and score >= beta:
            return score
        if is_scout and beta > -DECIDED and score >= beta + 20 + 55 * depth:
            return score
        # A node in the table has had this look already.
        plies = 0 if known.bound else self.fours.find(colour, self.sight)
        if plies:
            return _win_on(ply + plies)
        if depth <= 0 or ply >= DEEPEST:
            return score
        if is_scout and depth < 2.5 and score + 80 + 45 * depth <= alpha < DECIDED:
            return score
        self.statics[ply] = static
        if depth >= 4 and not known.move:
            depth -= 0.8
        return self._try_moves(colour, alpha, beta, depth, ply, cuts, known.move)

    def _try_moves(
        self, colour: int, alpha: int, beta: int, depth: float, ply: int, cuts: bool, first: int
    ) -> int:
        """Searches `first`, then the network's favourites, and stores the result."""
        moves = self.moves[ply]
        threatened = cython.declare(cython.bint[1])
        count = list_candidates(self.board, colour, moves, threatened)
        if not count:
            return -_win_on(ply + 4) if threatened[0] else 0
        top = self._order(colour, count, ply, first)
        is_scout = beta - alpha == 1
        onward = depth - (0.3 if threatened[0] else 1)
        improving = ply < 2 or self.statics[ply] > self.statics[ply - 2]
        most_tries = (2.2 + 1.2 * depth) * (1.0 if improving else 0.7) if ply else count
        most_doubt = 1.8 + 0.6 * depth + (0 if ply else 3)
        best, best_move, move = -_win_on(0), 0, 1 << 30
        for tried in range(count):
            move = next_below(self.network.avx2, moves, count, move)
            cell = move & 1023
            doubt = max(0, top - (move >> 10)) * (1.0 / NAT)
            # Only a node with a move that holds may skip the rest, so a loss is never a guess.
            if best > -DECIDED and (doubt > most_doubt or tried >= most_tries):
                break
            score = alpha + 1
            if tried and depth >= 2:
                cut = 0.3 * _LOG[tried + 1] * _LOG[cython.cast(cython.int, depth)] + 0.45 * doubt
                cut += 0.6 if cuts else 0.0 if is_scout else -0.7
                if cut > 0:
                    reduced = max(onward - cut, 0.1)
                    score = self._play(colour, cell, alpha, alpha + 1, reduced, ply, True)
            if score > alpha and (tried or is_scout):
                score = self._play(colour, cell, alpha, alpha + 1, onward, ply, not cuts)
            if not is_scout and (not tried or alpha < score < beta):
                score = self._play(colour, cell, alpha, beta, onward, ply, False)
            if self.stopped:
                return 0
            best = max(best, score)
            if depth >= 1:
                surprise = (0.6 if score > alpha else -0.6) * NAT - self.history[colour][cell]
                self.history[colour][cell] += 0.01 * min(depth, 10) * surprise
            if score > alpha:
                best_move, alpha = cell, score
                if not ply:
                    self.move, self.best_score = cell, score
                if score >= beta:
                    self.killers[ply] = cell
                    break
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        whole_depth = cython.cast(cython.int, depth)
        stored = _from_further(best, -ply)
        self.table.remember(self._key(colour), best_move, stored, whole_depth, bound)
        return best

    def _order(self, colour: int, count: int, ply: int, first: int) -> int:
        """Ranks the ply's moves, favours those that did well before, and returns the best logit."""
        moves = self.moves[ply]
        self.network.rank(colour, moves, count)
        top: int = next_below(self.network.avx2, moves, count, 1 << 30) >> 10
        for i in range(count):
            cell = moves[i] & 1023
            if cell == first:
                moves[i] = 1024 * (top + 4 * NAT) + cell
            elif cell == self.killers[ply]:
                moves[i] += 1024 * (NAT + NAT // 4)
            else:
                moves[i] += 1024 * cython.cast(cython.int, self.history[colour][cell])
        self.killers[ply + 2] = 0
        return top

    def _static(self, colour: int) -> int:
        score = self.network.score(colour)
        if self.noise:
            score += ((self.board.key ^ self.seed) >> 8) % (2 * self.noise + 1) - self.noise
        return score

    def _key(self, colour: int) -> int:
        return ~self.board.key if colour else self.board.key

    def _must_stop(self) -> bool:
        now = cython.declare(timespec)
        if self.nodes >= self.next_look:
            self.next_look = min(self.nodes + 128, self.most_nodes)
            clock_gettime(CLOCK_MONOTONIC, cython.address(now))
            if self.nodes >= self.most_nodes or now.tv_sec + 1e-9 * now.tv_nsec >= self.deadline:
                self.stopped = True
        return self.stopped
