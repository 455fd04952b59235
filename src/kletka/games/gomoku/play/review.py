"""Finds the move that lost a Gomoku game, and any other that threw a win or the game away.

It solves the positions from the last to the first, since what a move led to is then known. A move
is called a mistake only when the win that it allowed, or passed over, is proved.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.play.engine import engine_move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell, Colour
from kletka.games.gomoku.solver.results import Decided, Win
from kletka.games.gomoku.solver.schedule import solve

MEMORY = 256  # MB
_BLOCKS_TRIED = 3
_CARE = 2  # an alternative is doubted this many times as long as a position is solved


@dataclass(frozen=True)
class Verdict:
    winner: Colour | None = None  # with a proved win
    line: tuple[Move, ...] = ()  # how it wins
    better: Cell | None = None  # where the move played lost: one that could not be refuted


@dataclass(frozen=True)
class Mistake:
    ply: int
    is_fatal: bool  # it let the other side win; or else it only passed over a win
    better: Move


class Review:
    """`verdicts[n]` is of the position after n moves. The first `given` moves are not judged."""

    def __init__(
        self, game: Position, given: int, seconds: float, stop: Callable[[], bool]
    ) -> None:
        self._game, self._given, self._seconds, self._stop = game, given, seconds, stop
        self._moves = game.moves
        self.verdicts: dict[int, Verdict] = {}

    def run(self) -> Iterator[None]:
        """Yields after each position."""
        for ply in range(len(self._moves), self._given - 1, -1):
            verdict = self._judge(ply)
            if self._stop():
                return
            self.verdicts[ply] = verdict
            if verdict.winner is Colour(ply % 2) and self._is_played(ply, verdict.line[:1]):
                self.verdicts[ply + 1] = Verdict(verdict.winner, verdict.line[1:])
            yield

    def mistakes(self) -> list[Mistake]:
        found = []
        for ply in sorted(self.verdicts)[:-1]:
            mover, before, after = Colour(ply % 2), self.verdicts[ply], self.verdicts[ply + 1]
            if after.winner is mover.other and not self._is_lost(ply):
                better = before.line[0] if before.winner is mover else before.better
                found.append(Mistake(ply, True, better))
            elif before.winner is mover and before.line and not self._is_lost(ply + 1):
                found.append(Mistake(ply, False, before.line[0]))
        return found

    def losing_move(self) -> Mistake | None:
        """The loser's last fatal mistake: from there on there was no way out."""
        last = self.verdicts.get(len(self._moves), Verdict())
        fatal = [
            m for m in self.mistakes() if m.is_fatal and last.winner is Colour(m.ply % 2).other
        ]
        return fatal[-1] if fatal else None

    def _is_played(self, ply: int, start: tuple[Move, ...]) -> bool:
        return bool(start) and self._moves[ply : ply + 1] == start

    def _is_lost(self, ply: int) -> bool:
        """For the side to move: by proof, or as nothing saves it from a win that was there."""
        other, verdict = Colour(ply % 2).other, self.verdicts[ply]
        around = [self.verdicts.get(near, Verdict()).winner for near in (ply - 1, ply + 1)]
        is_hopeless = verdict == Verdict() and around == [other, other]
        return verdict.winner is other or is_hopeless

    def _judge(self, ply: int) -> Verdict:
        position = Position(self._moves[:ply], rule=self._game.rule, size=self._game.size)
        after = self.verdicts.get(ply + 1, Verdict())
        if after.winner is position.turn:
            return Verdict(after.winner, (self._moves[ply], *after.line))
        verdict = self._solve(position, self._seconds)
        if verdict.winner is None and after.winner is not None:
            return Verdict(better=self._saving_move(position, self._moves[ply], after))
        return verdict

    def _solve(self, position: Position, seconds: float) -> Verdict:
        if position.is_over():
            return Verdict(position.winner())
        result = solve(position, time=seconds, memory=MEMORY, shorten=False, stop=self._stop)
        if not isinstance(result, Decided):
            return Verdict()
        return Verdict(
            position.turn if isinstance(result, Win) else position.turn.other, result.line
        )

    def _saving_move(self, position: Position, played: Move, refutation: Verdict) -> Cell | None:
        """Tries the engine's choice, and then the cells that the win went through."""
        legal = set(position.legal_moves()) - {played}
        blocks = islice((cell for cell in refutation.line if cell in legal), _BLOCKS_TRIED)
        for cell in dict.fromkeys([engine_move(position, min(self._seconds, 1)), *blocks]):
            if cell and cell in legal and not self._stop():
                tried = position.copy()
                tried.push(cell)
                if self._solve(tried, _CARE * self._seconds).winner is not position.turn.other:
                    return cell
        return None
