"""Follows the chances through a Gomoku game, and finds the moves that threw a win or the game away.

It solves the positions from the last to the first, since what a move led to is then known. A move
is called a mistake only when the win that it allowed, or passed over, is proved. The engine
estimates the chances where nothing is.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from kletka.games.gomoku.analysis import DOUBT, analyse
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell, Colour
from kletka.games.gomoku.solver.results import Decided, Neither, Win
from kletka.games.gomoku.solver.schedule import solve

MEMORY = 256  # MB
_BLOCKS_TRIED = 3
_ALTERNATIVE_TIME = 2  # an alternative is searched this many times as long as a position is solved


@dataclass(frozen=True)
class Assessment:
    winner: Colour | None = None  # with a proved win
    line: tuple[Move, ...] = ()  # how it wins
    better: Cell | None = None  # where the move played lost: one that could not be refuted
    is_draw: bool = False  # proved
    estimate: float = 0.5  # of black's chance, where nothing is proved

    @property
    def is_proved(self) -> bool:
        return self.winner is not None or self.is_draw

    @property
    def chance(self) -> float:
        """Black's, with a draw counted as half."""
        return self.estimate if self.winner is None else float(self.winner is Colour.BLACK)


@dataclass(frozen=True)
class Mistake:
    ply: int
    is_fatal: bool  # it let the other side win; or else it only passed over a win
    better: Move
    missed_a_win: bool  # which `better` would have kept
    missed_a_foul: bool = False  # white played on, though black's last move was forbidden

    @property
    def mark(self) -> str:
        return "??" if self.is_fatal else "?"


def judge(position: Position, seconds: float, stop: Callable[[], bool]) -> Assessment:
    """What the solver proves in this time. A puzzle's move is right if its player is the winner."""
    if position.is_over():
        return Assessment(position.winner(), is_draw=position.winner() is None)
    result = solve(position, time=seconds, memory=MEMORY, shorten=False, stop=stop)
    if not isinstance(result, Decided):
        return Assessment(is_draw=isinstance(result, Neither))
    return Assessment(
        position.turn if isinstance(result, Win) else position.turn.other, result.line
    )


class Review:
    """`assessments[n]` is of the position after n moves. The first `given` moves are not judged."""

    def __init__(
        self, game: Position, given: int, seconds: float, stop: Callable[[], bool]
    ) -> None:
        self._game, self._given, self._seconds, self._stop = game, given, seconds, stop
        self._moves = game.moves
        self.assessments: dict[int, Assessment] = {}

    def run(self) -> Iterator[None]:
        """Yields after each position."""
        for ply in range(len(self._moves), self._given - 1, -1):
            assessment = self._judge(ply)
            if self._stop():
                return
            self.assessments[ply] = assessment
            if assessment.winner is Colour(ply % 2) and self._is_played(ply, assessment.line[:1]):
                self.assessments[ply + 1] = Assessment(assessment.winner, assessment.line[1:])
            yield

    def mistakes(self) -> list[Mistake]:
        found = []
        for ply in sorted(self.assessments)[:-1]:
            mover, before, after = Colour(ply % 2), self.assessments[ply], self.assessments[ply + 1]
            if before.winner is mover and not before.line:
                found.append(Mistake(ply, after.winner is mover.other, None, False, True))
            elif after.winner is mover.other and not self._is_lost(ply):
                better = before.line[0] if before.winner is mover else before.better
                found.append(Mistake(ply, True, better, before.winner is mover))
            elif before.winner is mover and not self._is_lost(ply + 1):
                found.append(Mistake(ply, False, before.line[0], True))
        return found

    def losing_move(self) -> Mistake | None:
        """The loser's last fatal mistake: from there on there was no way out."""
        last = self.assessments.get(len(self._moves), Assessment())
        fatal = [
            m for m in self.mistakes() if m.is_fatal and last.winner is Colour(m.ply % 2).other
        ]
        return fatal[-1] if fatal else None

    def puzzles(self) -> list[Position]:
        """The positions in which a proved win was missed."""
        return [self._position(each.ply) for each in self.mistakes() if each.missed_a_win]

    def _position(self, ply: int) -> Position:
        return Position(self._moves[:ply], rule=self._game.rule, size=self._game.size)

    def _is_played(self, ply: int, start: tuple[Move, ...]) -> bool:
        return bool(start) and self._moves[ply : ply + 1] == start

    def _is_lost(self, ply: int) -> bool:
        """For the side to move: by proof, or as nothing saves it from a win that was there."""
        other, assessment = Colour(ply % 2).other, self.assessments[ply]
        around = [self.assessments.get(near, Assessment()).winner for near in (ply - 1, ply + 1)]
        is_hopeless = not (assessment.is_proved or assessment.better) and around == [other, other]
        return assessment.winner is other or is_hopeless

    def _judge(self, ply: int) -> Assessment:
        position, after = self._position(ply), self.assessments.get(ply + 1, Assessment())
        if after.winner is position.turn:
            return Assessment(after.winner, (self._moves[ply], *after.line))
        assessment, best = judge(position, self._seconds, self._stop), None
        if not assessment.is_proved:
            assessment, best = self._estimate(position)
        if assessment.winner is None and after.winner is not None:
            return replace(assessment, better=self._saving_move(position, best, after))
        return assessment

    def _estimate(self, position: Position) -> tuple[Assessment, Move]:
        """With the engine's move. The analysis may prove what the solver alone did not."""
        mover = position.turn
        lines = analyse(position, lines=1, time=self._seconds, stop=self._stop).lines
        if not lines:  # every cell is forbidden, so black passes
            passed = position.copy()
            passed.push(None)
            return Assessment(estimate=self._estimate(passed)[0].estimate), None
        best = lines[0]
        if best.proved and best.chance == 1:
            return Assessment(mover, best.line), best.move
        # One move that is proved to lose or draw proves nothing of the others.
        chance = min(max(best.chance, DOUBT), 1 - DOUBT)
        return Assessment(estimate=chance if mover is Colour.BLACK else 1 - chance), best.move

    def _saving_move(self, position: Position, best: Move, refutation: Assessment) -> Cell | None:
        """Tries the engine's choice, and then the cells that the win went through."""
        legal = set(position.legal_moves()) - {self._moves[len(position.moves)]}
        blocks = islice((cell for cell in refutation.line if cell in legal), _BLOCKS_TRIED)
        for cell in dict.fromkeys([best, *blocks]):
            if cell and cell in legal and not self._stop():
                tried = position.copy()
                tried.push(cell)
                assessment = judge(tried, _ALTERNATIVE_TIME * self._seconds, self._stop)
                if assessment.winner is not position.turn.other:
                    return cell
        return None
