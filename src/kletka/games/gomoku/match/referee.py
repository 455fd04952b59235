# cython: annotation_typing=False, infer_types=True, auto_pickle=False, binding=False
"""Plays one game between two engines. The first has black, unless Swap2 decides otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kletka.game.result import Result
from kletka.game.seats import Decision, Seat, Unbuilt
from kletka.games.gomoku.match import phrases
from kletka.games.gomoku.match.gomocup import Brain
from kletka.games.gomoku.match.swap2 import negotiate
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.rules import SIZES, STRIDE, Cell, Colour, Rules, point_of, points_in
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.process import Process

_CELLS = [Cell(x, y) for x in range(SIZES[-1]) for y in range(SIZES[-1])]
_BIT_OF = {cell: 1 << point_of(cell) for cell in _CELLS}


def referee(
    seats: Sequence[Seat],
    start: Callable[[int, Process], Brain],
    rules: Rules,
    opening: Sequence[Cell],
    draw_after: int,
    has_swap2: bool = False,
) -> Decision:
    brains, forfeits, moves = [], {}, list(opening)
    for side, seat in enumerate(seats):
        try:
            if isinstance(seat, Unbuilt):
                raise seat.forfeit()
            brains.append(start(side, seat))
        except Forfeit as forfeit:
            forfeits[side] = forfeit
    given, black = len(opening), 0
    if has_swap2 and not forfeits:
        given, black = negotiate(brains, rules.size, moves, forfeits)
    result = None if forfeits else _play(brains, rules, moves, black, draw_after, forfeits)
    transcript = Transcript(rules, given, tuple(moves), has_swap2, black).pack()
    seconds = (brains[0].seconds, brains[1].seconds) if len(brains) == 2 else (0.0, 0.0)
    if result is None:
        decision = Decision.by_forfeit(forfeits, transcript)
    elif result is not Result.DRAW:
        decision = Decision(result, transcript, "five")
    elif len(moves) == rules.size**2:
        decision = Decision(result, transcript, "draw", phrases.BOARD_FULL())
    elif len(moves) < draw_after:
        decision = Decision(result, transcript, "draw", phrases.ONLY_FOULS())
    else:
        decision = Decision(result, transcript, "draw", phrases.ADJUDICATED(moves=len(moves)))
    return replace(decision, seconds=seconds)


def _play(
    brains: list[Brain],
    rules: Rules,
    moves: list[Cell],
    black: int,
    draw_after: int,
    forfeits: dict[int, Forfeit],
) -> Result | None:
    """How it ended; or None, with the fault added to `forfeits`. `black` is a seat."""
    size, fouls = rules.size, rules.has_fouls(Colour.BLACK)
    number_at = [0] * 576  # by point, the number of the move played there
    for number, cell in enumerate(moves, 1):
        number_at[point_of(cell)] = number
    last = min(draw_after, size * size)
    while len(moves) < last:
        side = len(moves) % 2
        if fouls and side == 0 and _is_stalemate(rules, moves):
            break
        seat = side ^ black
        brain = brains[seat]
        try:
            cell = brain.move(moves)
            x, y = cell
            if not (0 <= x < size and 0 <= y < size):
                raise Forfeit("move", phrases.OFF_BOARD(x=x, y=y))
            point = (y + 1) * STRIDE + x + 1
            if number_at[point]:
                raise Forfeit("move", phrases.CELL_TAKEN(cell=str(cell), first=number_at[point]))
        except Forfeit as forfeit:
            message = phrases.AT_MOVE(move=len(moves) + 1, fault=forfeit.message)
            forfeits[seat] = Forfeit(forfeit.reason, message)
            return None
        moves.append(cell)
        number_at[point] = len(moves)
        # The rules are slow to ask, and most moves are nowhere near ending the game.
        if _longest_run(number_at, point) >= 5 or (fouls and side == 0):
            own, others = _bits(moves[side:-1:2]), _bits(moves[1 - side :: 2])
            if rules.makes_five(Colour(side), own, point):
                return Result(seat)
            if foul := rules.foul(Colour(side), own, others, point):
                message = phrases.FORBIDDEN(cell=str(cell), foul=phrases.FOULS[foul]())
                forfeits[seat] = Forfeit("move", phrases.AT_MOVE(move=len(moves), fault=message))
                return None
    return Result.DRAW


def _is_stalemate(rules: Rules, moves: list[Cell]) -> bool:
    """Whether black must pass, which the protocol can't say, and white could gain nothing by it."""
    black, white = _bits(moves[::2]), _bits(moves[1::2])
    empty = rules.board & ~(black | white)
    for point in points_in(empty):
        is_forbidden = rules.foul(Colour.BLACK, black, white, point)
        if not is_forbidden or rules.makes_five(Colour.WHITE, white | empty, point):
            return False
    return True


def _longest_run(number_at: list[int], point: int) -> int:
    longest, steps = 0, [1, 23, 24, 25]  # `STEPS`, as C sees them
    for way in range(4):
        run, step = 1, steps[way]
        for _ in range(2):
            ahead = point + step
            while number_at[ahead] and (number_at[ahead] ^ number_at[point]) & 1 == 0:
                run, ahead = run + 1, ahead + step
            step = -step
        longest = max(longest, run)
    return longest


def _bits(cells: list[Cell]) -> int:
    return sum([_BIT_OF[cell] for cell in cells])
