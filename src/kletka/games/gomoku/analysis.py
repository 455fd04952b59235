"""The best moves of a position: the engine estimates their chances, and the solver proves ends."""

import math
import time as clock
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import Choice, Player, Question
from kletka.games.gomoku.engine.scores import chance, plies_to_five
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell
from kletka.games.gomoku.solver.results import Decided, Neither, Result, Win
from kletka.games.gomoku.solver.schedule import check_limits, solve
from kletka.translation import gettext

DEFAULT_SECONDS = 5.0
MOST_LINES = 484
DOUBT = 0.001  # an estimate stays this far from 0 and 1, which only a proof gives
SOLVER_SHARE = 0.25  # of the time, while the engine is still deepening
SOLVER_MEGABYTES = 256
LEAST_SLICE = 0.02  # seconds for the solver


@dataclass(frozen=True)
class Variation:
    line: tuple[Move, ...]  # the move, and the play that is expected after it
    chance: float  # the mover's, with a draw counted as half
    proved: bool = False  # then the chance is 1, 0, or 0.5 for a draw

    @property
    def move(self) -> Move:
        return self.line[0]


@dataclass(frozen=True)
class Analysis:
    lines: tuple[Variation, ...]  # best first
    depth: int
    nodes: int
    seconds: float


def analyse(
    position: Position,
    *,
    lines: int = 3,
    time: float = DEFAULT_SECONDS,
    threads: int = 1,
    progress: Callable[[Analysis], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Analysis:
    """Finds up to `lines` best moves, for `time` seconds or until all of them are proved.

    `progress` is called with each better analysis, and `stop` many times a second.
    """
    check_options(lines, time, threads)
    if position.is_over():
        raise InputError(
            gettext("the game is already over: {ending}").format(ending=position.ending())
        )
    for analysis in _Analyser(position.copy(), lines, time, threads, stop).run():
        if progress:
            progress(analysis)
    return analysis


def check_options(lines: int, time: float, threads: int) -> None:
    check_limits(None, time, threads, SOLVER_MEGABYTES)
    if not 1 <= lines <= MOST_LINES:
        raise InputError(f"lines must be from 1 to {MOST_LINES}, not {lines}")


class _Analyser:
    def __init__(
        self,
        position: Position,
        count: int,
        seconds: float,
        threads: int,
        stop: Callable[[], bool] | None,
    ) -> None:
        self._position, self._count, self._threads, self._stop = position, count, threads, stop
        self._start = clock.monotonic()
        self._seconds = min(seconds, 1e9)
        self._choices: list[Choice] = []
        self._proved: dict[Move, Variation] = {}
        self._solver_seconds = 0.0

    def run(self) -> Iterator[Analysis]:
        position = self._position
        if not position.legal_moves():  # black in Renju, to whom every empty cell is forbidden
            yield Analysis((), 0, 0, self._elapsed())
            return
        stones = {(move.x, move.y): ply % 2 for ply, move in enumerate(position.moves) if move}
        player = Player(position.size, position.rule, weights.shipped(), LEVELS[STRONGEST])
        limits = Limits(timeout_turn=math.ceil(1000 * self._seconds), thread_num=self._threads)
        question = Question(stones, position.turn, limits, self._start, self._is_over)
        for choices in player.think(question, self._count):
            self._choices = choices
            if choices[0].depth:
                yield self._analysis()
            allowance = SOLVER_SHARE * self._elapsed() - self._solver_seconds
            if allowance >= LEAST_SLICE:
                yield from self._prove(allowance)
            if self._is_over():
                break
        yield self._analysis()
        # The engine has seen the end, or its time is nearly up.
        allowance = LEAST_SLICE
        while not self._is_over():
            yield from self._prove(allowance)
            allowance *= 4
        yield self._analysis()

    def _prove(self, seconds: float) -> Iterator[Analysis]:
        """Gives the solver the moves whose end the engine has seen or, if none, the position."""
        unproved = [choice for choice in self._choices if choice.point not in self._proved]
        moves = [choice for choice in unproved if plies_to_five(choice.score)]
        # Once one move is proved, or all look drawn, the position's own result adds nothing.
        if not moves and (self._proved or not any(choice.score for choice in unproved)):
            moves = unproved
        for choice in moves:
            if found := self._prove_move(Cell(*choice.point), seconds / len(moves)):
                self._proved[found.move] = found
                yield self._analysis()
        if not moves and isinstance(result := self._solve(self._position, seconds), Decided):
            self._proved[result.move] = Variation(result.line, float(isinstance(result, Win)), True)
            yield self._analysis()

    def _prove_move(self, move: Cell, seconds: float) -> Variation | None:
        after = self._position.copy()
        after.push(move)
        if after.is_over():
            return Variation((move,), 0.5 if after.winner() is None else 1.0, True)
        result = self._solve(after, seconds)
        if isinstance(result, Decided):
            return Variation((move, *result.line), float(not isinstance(result, Win)), True)
        return Variation((move,), 0.5, True) if isinstance(result, Neither) else None

    def _solve(self, position: Position, seconds: float) -> Result:
        began = clock.monotonic()
        try:
            return solve(
                position,
                time=seconds,
                threads=self._threads,
                memory=SOLVER_MEGABYTES,
                shorten=False,
                stop=self._is_over,
            )
        finally:
            self._solver_seconds += clock.monotonic() - began

    def _analysis(self) -> Analysis:
        found = {line.move: line for line in map(_estimate, self._choices)} | self._proved
        lines = sorted(found.values(), key=_merit, reverse=True)[: self._count]
        depth, nodes = self._choices[0].depth, self._choices[0].nodes
        return Analysis(tuple(lines), depth, nodes, self._elapsed())

    def _is_over(self) -> bool:
        is_proved = bool(self._choices) and all(line.proved for line in self._analysis().lines)
        return is_proved or self._elapsed() >= self._seconds or bool(self._stop and self._stop())

    def _elapsed(self) -> float:
        return clock.monotonic() - self._start


def _estimate(choice: Choice) -> Variation:
    estimate = min(max(chance(choice.score), DOUBT), 1 - DOUBT)
    return Variation(tuple(Cell(*point) for point in choice.line), estimate)


def _merit(variation: Variation) -> tuple[float, int]:
    """Of proved ends, the quicker win and the slower loss are better."""
    plies = len(variation.line) * variation.proved
    return variation.chance, -plies if variation.chance > 0.5 else plies
