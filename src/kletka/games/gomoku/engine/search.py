# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""One thread's alpha-beta search.

Scores are for the side to move. A five on ply n from the root is worth FIVE_NOW - n, and anything
past DECIDED is such a win. Depth is fractional: the network's doubt of a move is taken off it.
A scout only asks whether a score is above alpha, and `cuts` says that it is expected to be.

Invariant: a four is answered inside `_play`, so in `_visit` neither side has one.
"""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.time import monotonic
from cython.cimports.kletka.games.gomoku.engine.kernels import NAT, next_below
from cython.cimports.kletka.games.gomoku.engine.records import (
    DECIDED,
    DEEPEST,
    EXACT,
    FIVE_NOW,
    LOWER,
    POINTS,
    REFINED,
    UPPER,
    WAYS,
)
from cython.cimports.libc.math import logf

from kletka.games.gomoku.engine.tuning import TUNING

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.engine.candidates import list_candidates
    from kletka.games.gomoku.engine.network import Network, Weights
    from kletka.games.gomoku.engine.table import Table
    from kletka.games.gomoku.layout import FIVE, FOUR, MOST_MOVES, ONE, TWO, prefetch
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


def _log_odds(points: int, least: float, most: float) -> float:
    """Of a difference in score, kept within these bounds."""
    log_odds: float = points * (1.0 / POINTS)
    return max(least, min(most, log_odds))


class Search:
    tuning: Any  # a struct, which is set from a dict
    statics: list[int]  # by ply
    history: list[list[float]]  # by colour and cell, what its successes add to its logit
    killers: list[int]  # by ply, the move that last refuted a sibling
    moves: list[list[int]]
    root_moves: list[int]
    poll: Callable[[], bool] | None  # called many times a second; the search stops if it is true
    error: BaseException | None  # that `poll` raised

    def __init__(self, size: int, rule: str, weights: Weights, table: Table) -> None:
        self.table, self.tuning = table, TUNING
        self.board = Board(size, rule)
        self.network = Network(self.board, weights)
        self.fours = Fours(self.board)
        self.sight = 33  # the plies of the longest win by fours that a node looks for
        self.noise = self.seed = 0  # the greatest error to add to the network's score
        self.nodes = self.most_nodes = 0
        self.deadline = self.next_poll = 0.0  # by time.monotonic
        self.poll = self.error = None
        self.stopped = False
        self.move = self.best_score = 0

    def place(self, colour: int, cell: int) -> None:
        self.board.place(colour, cell)
        self.network.touch(colour, cell)

    def remove(self, colour: int, cell: int) -> None:
        self.board.remove(cell)
        self.network.touch(colour, cell)

    def begin(self, colour: int) -> list[tuple[int, int]]:
        """Lists the moves worth searching, the likeliest first, each with a guess at its score.

        The list is empty if no move is legal or can matter.
        """
        self.nodes = self.next_look = 0
        self.stopped = False
        moves = self.moves[0]
        if count := self.board.find(colour, FIVE, moves):
            return [(moves[i], _win_on(1)) for i in range(count)]
        if count := self.board.find(1 - colour, FIVE, moves):
            return self._legal(colour, [moves[i] for i in range(count)], -_win_on(2) * (count > 1))
        threatened = cython.declare(cython.bint[1])
        count = list_candidates(self.board, colour, ONE, moves, threatened)
        if not count and threatened[0]:
            # Against two threats, stop one: the opponent may not have seen the other.
            threats = [moves[i] for i in range(self.board.find(1 - colour, FOUR, moves))]
            threats = [cell for cell in threats if makes_two_fours(self.board, 1 - colour, cell)]
            return self._legal(colour, threats, -_win_on(4))
        score = self._static(colour)
        self.network.rank(moves, count)
        self.network.refine(moves, count)
        ranked = sorted([moves[i] for i in range(count)], reverse=True)
        guesses = {move & 1023: score for move in ranked}
        if plies := self.fours.find(colour, self.sight):
            guesses.pop(self.fours.line[0], None)
            return [(self.fours.line[0], _win_on(plies)), *guesses.items()]
        return list(guesses.items())

    def must_block(self, colour: int) -> bool:
        return self.board.find(1 - colour, FIVE, self.moves[0]) > 0

    def is_quiet(self, colour: int, cell: int) -> bool:
        is_four = best_shape(self.board, colour, cell) >= FOUR
        return not is_four and not self.board.is_forbidden(colour, cell)

    def score_without_moves(self, colour: int) -> int:
        """When `begin` has listed none."""
        threatened = cython.declare(cython.bint[1])
        if self.must_block(colour):
            return -_win_on(2)
        if list_candidates(self.board, colour, ONE, self.moves[0], threatened):
            return self._static(colour)
        return -_win_on(4) if threatened[0] else 0

    def _legal(self, colour: int, cells: list[int], score: int) -> list[tuple[int, int]]:
        return [(cell, score) for cell in cells if not self.board.is_forbidden(colour, cell)]

    def deepen(self, colour: int, depth: int, moves: list[int], guess: int) -> bool:
        """Sets `move` and `best_score` for the best of these moves, which `begin` listed.

        The first is thought best, and worth `guess`. Returns whether the search got to the end.
        """
        side, plies = cython.cast(cython.int, colour), cython.cast(cython.int, depth)
        self.root_count = len(moves)
        for i, move in enumerate(moves):
            self.root_moves[i] = move
        self.move, self.best_score = moves[0], guess
        with cython.nogil:
            self._deepen(side, plies)
        if self.error:
            error, self.error = self.error, None
            raise error
        return not self.stopped

    def line(self, colour: int, move: int, longest: int) -> list[int]:
        """A legal move and the play that the table expects after it, with any win by fours."""
        cells: list[int] = []
        fives = self.moves[0]
        while move and self.board.is_empty(move) and not self.board.is_forbidden(colour, move):
            is_five = best_shape(self.board, colour, move) == FIVE
            self.board.place(colour, move)
            cells.append(move)
            colour = 1 - colour
            if is_five:
                break
            if self.board.find(colour, FIVE, fives) or self.board.find(1 - colour, FIVE, fives):
                move = fives[0]
            elif self.fours.find(colour, self.sight):
                move = self.fours.line[0]
            else:
                move = self.table.recall(self._key(colour)).move if len(cells) < longest else 0
        for cell in cells:
            self.board.remove(cell)
        return cells

    def _deepen(self, colour: int, depth: int) -> None:
        """Searches a narrow window around the last score, and widens it on the side that fails."""
        is_steady = depth > 3 and abs(self.best_score) < DECIDED
        width = max(1, cython.cast(cython.int, self.tuning.window)) if is_steady else 2 * FIVE_NOW
        low, high = self.best_score - width, self.best_score + width
        while True:
            low, high = max(low, -FIVE_NOW), min(high, FIVE_NOW)
            self.statics[0] = self._static(colour)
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
        is_estimated = known.is_stored and not known.bound
        static = known.score if is_estimated else self._static(colour)
        if not known.is_stored:
            self.table.remember(self._key(colour), 0, static, 0, 0)
        score = stored if known.bound & (LOWER if stored > static else UPPER) else static
        if depth <= 0 and score >= beta:
            return score
        tuning = cython.address(self.tuning)
        lead = tuning.lead_margin + tuning.lead_margin_a_ply * max(depth, 0)
        if is_scout and beta > -DECIDED and score >= beta + lead:
            return score
        # A node that was searched has had this look already.
        plies = 0 if known.bound else self.fours.find(colour, self.sight)
        if plies:
            return _win_on(ply + plies)
        if depth <= 0 or ply >= DEEPEST:
            return score
        lag = tuning.lag_margin + tuning.lag_margin_a_ply * depth
        if is_scout and depth < tuning.lag_depth and score + lag <= alpha < DECIDED:
            return score
        if is_estimated:
            self.network.score(colour)  # which must come before it ranks the moves
        self.statics[ply] = static
        if depth >= 4 and not known.move:
            depth -= tuning.unknown_cut
        return self._try_moves(colour, alpha, beta, depth, ply, cuts, known.move)

    def _try_moves(
        self, colour: int, alpha: int, beta: int, depth: float, ply: int, cuts: bool, first: int
    ) -> int:
        """Searches `first`, then the network's favourites, and stores the result."""
        moves = self.moves[ply]
        threatened = cython.declare(cython.bint[1])
        count = list_candidates(self.board, colour, TWO, moves, threatened)
        if not ply:
            count = self.root_count
            for i in range(count):
                moves[i] = self.root_moves[i]
        if not count:
            return -_win_on(ply + 4) if threatened[0] else 0
        top = self._order(colour, count, ply, first)
        tuning = cython.address(self.tuning)
        is_scout = beta - alpha == 1
        improving = ply < 2 or self.statics[ply] > self.statics[ply - 2]
        most_tries = tuning.tries + tuning.tries_a_ply * depth if ply else count
        most_tries *= 1 if improving else tuning.worsening_tries
        most_doubt = tuning.doubt + tuning.doubt_a_ply * depth + (0 if ply else 3)
        best, best_move, move = -_win_on(0), 0, 1 << 30
        for tried in range(count):
            move = next_below(self.network.path, moves, count, move)
            cell = move & 1023
            doubt = max(0, top - (move >> 10)) * (1.0 / NAT)
            # If the moves so far score less than the network expected, it may have missed one.
            shortfall = _log_odds(self.statics[ply] - best, 0, 3)
            is_unlikely = (
                doubt > most_doubt + tuning.shortfall_doubt * shortfall
                or tried >= most_tries + tuning.shortfall_tries * shortfall
            )
            # Only a node with a move that holds may skip the rest, so a loss is never a guess.
            if is_unlikely and best > -DECIDED:
                break
            step = tuning.four_plies if best_shape(self.board, colour, cell) >= FOUR else 1
            onward = depth - (tuning.defence_plies if threatened[0] else step)
            score = alpha + 1
            if tried and depth >= 2:
                cut = tuning.late_cut * _LOG[tried + 1] * _LOG[cython.cast(cython.int, depth)]
                cut += tuning.doubt_cut * doubt
                cut += tuning.cut_node_cut if cuts else 0.0 if is_scout else tuning.main_line_cut
                if ply:
                    cut += tuning.lag_cut * _log_odds(alpha - self.statics[ply], -3, 1.5)
                if cut > 0:
                    reduced = max(onward - cut, 0.1)
                    score = self._play(colour, cell, alpha, alpha + 1, reduced, ply, True)
                    # A move that only just beats alpha is searched again, but less deeply.
                    if ply and score < alpha + tuning.close_margin:
                        onward = max(onward - tuning.close_cut, reduced)
            if score > alpha and (tried or is_scout):
                score = self._play(colour, cell, alpha, alpha + 1, onward, ply, not cuts)
            if not is_scout and (not tried or alpha < score < beta):
                score = self._play(colour, cell, alpha, beta, onward, ply, False)
            if self.stopped:
                return 0
            best = max(best, score)
            if depth >= 1:
                aim = (1 if score > alpha else -1) * tuning.history_logit * NAT
                history = self.history[colour]
                history[cell] += 0.01 * min(depth, 10) * (aim - history[cell])
            if score > alpha:
                best_move, alpha = cell, score
                if not ply:
                    self.move, self.best_score = cell, score
                if score >= beta:
                    self.killers[ply] = cell
                    break
        if not ply:  # whose moves may be only some of the position's
            return best
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        whole_depth = cython.cast(cython.int, depth)
        stored = _from_further(best, -ply)
        self.table.remember(self._key(colour), best_move, stored, whole_depth, bound)
        return best

    def _order(self, colour: int, count: int, ply: int, first: int) -> int:
        """Ranks the ply's moves, favours those that did well before, and returns the best logit."""
        moves = self.moves[ply]
        self._rank(moves, count)
        top: int = next_below(self.network.path, moves, count, 1 << 30) >> 10
        for i in range(count):
            cell = moves[i] & 1023
            if cell == first:
                moves[i] = 1024 * (top + 4 * NAT) + cell
            elif cell == self.killers[ply]:
                moves[i] += 1024 * cython.cast(cython.int, self.tuning.killer_logit * NAT)
            else:
                moves[i] += 1024 * cython.cast(cython.int, self.history[colour][cell])
        self.killers[ply + 2] = 0
        return top

    def _rank(self, moves: list[int], count: int) -> None:
        """Refines only the likely moves, as all of them would take a third of the search's time."""
        self.network.rank(moves, count)
        least = next_below(self.network.path, moves, count, 1 << 30) - 1024 * REFINED
        likely = 0
        for i in range(count):
            if moves[i] >= least:
                moves[likely], moves[i] = moves[i], moves[likely]
                likely += 1
        if likely > 1:
            self.network.refine(moves, likely)

    def _static(self, colour: int) -> int:
        score = self.network.score(colour)
        if self.noise:
            score += ((self.board.key ^ self.seed) >> 8) % (2 * self.noise + 1) - self.noise
        return score

    def _key(self, colour: int) -> int:
        return ~self.board.key if colour else self.board.key

    def _must_stop(self) -> bool:
        if self.nodes >= self.next_look:
            self.next_look = min(self.nodes + 128, self.most_nodes)
            now = monotonic()
            if self.nodes >= self.most_nodes or now >= self.deadline:
                self.stopped = True
            elif self.poll is not None and now >= self.next_poll:
                self.next_poll = now + 0.01
                self._poll()
        return self.stopped

    def _poll(self) -> None:
        try:
            self.stopped |= bool(self.poll and self.poll())
        except BaseException as error:
            self.error, self.stopped = error, True
