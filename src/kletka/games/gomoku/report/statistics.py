"""Where each Gomoku bot puts its stones, how soon it wins, and the fives that it overlooks."""

from collections.abc import Iterator, Sequence

import numpy as np

from kletka.game.outcome import Record
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.rules import STEPS, Colour, point_of, points_in
from kletka.report.html.scores import Seats

_EXAMPLES = 3
_OVERSIGHTS = ("missedFives", "unblockedFours")


class GomokuStatistics:
    def __init__(self, bots: int, size: int) -> None:
        self._size = size
        self._stones = np.zeros((bots, 2, size * size), np.int64)
        self._games_by_colour = [[0, 0] for _ in range(bots)]
        self._wins_by_moves = np.zeros((bots, size * size // 2 + 2), np.int64)
        self._oversights = {name: [0] * bots for name in _OVERSIGHTS}
        # For each bot: the kind of oversight, the game and the move's number.
        self._examples: list[list[tuple[str, int, int]]] = [[] for _ in range(bots)]

    def add(self, records: Sequence[Record], seats: Seats) -> None:
        places = []
        for record, seated in zip(records, seats.tolist(), strict=True):
            game, end = Transcript.unpack(record.outcome.transcript), record.outcome
            bots = [seated[game.seat_of(colour)] for colour in Colour]
            for colour, bot in enumerate(bots):
                self._games_by_colour[bot][colour] += 1
            places += [
                ((2 * bots[ply % 2] + ply % 2) * self._size + y) * self._size + x
                for ply, (x, y) in enumerate(game.moves[game.opening :], game.opening)
            ]
            if is_won := end.reason == "five":
                self._wins_by_moves[seated[end.result], (len(game.moves) + 1) // 2] += 1
            for kind, ply in oversights(game, is_won):
                self._oversights[kind][bots[ply % 2]] += 1
                if self._oversights[kind][bots[ply % 2]] <= _EXAMPLES:
                    self._examples[bots[ply % 2]].append((kind, record.number, ply + 1))
        np.add.at(self._stones.reshape(-1), np.array(places, np.int64), 1)

    def profile(self, bot: int) -> dict[str, object]:
        return {
            "stones": self._stones[bot].tolist(),
            "gamesByColour": self._games_by_colour[bot],
            "winsByLength": np.trim_zeros(self._wins_by_moves[bot], "b").tolist(),
            **{name: counts[bot] for name, counts in self._oversights.items()},
            "examples": self._examples[bot],
        }


def oversights(game: Transcript, is_won: bool) -> Iterator[tuple[str, int]]:
    """The kind and ply of a side's last move that passed over a five of its own; and of the loser's
    last move, if it left a four that one stone would have stopped."""
    rules, points = game.rules, list(map(point_of, game.moves))
    before = [0, 0]  # by ply, the stones that its player had
    for point in points:
        before.append(before[-2] | 1 << point)

    def fives(colour: Colour, own: int, others: int) -> list[int]:
        cells = points_in(_completions(own) & rules.board & ~(own | others))
        return [point for point in cells if rules.makes_five(colour, own, point)]

    for colour in Colour:
        plies = [ply for ply in range(game.opening, len(points) - is_won) if ply % 2 == colour]
        # Stones only come, so what completes a five at any time does so at the last.
        ever = _completions(before[plies[-1]]) if plies else 0
        for ply in reversed(plies):
            own, others = before[ply : ply + 2]
            if (ever & ~(own | others)) and fives(colour, own, others):
                yield "missedFives", ply
                break
    if is_won and (ply := len(points) - 2) >= game.opening:
        loser, (own, others) = Colour(ply % 2), before[ply : ply + 2]
        threats = fives(loser.other, others, own)
        if len(threats) == 1 and not rules.foul(loser, own, others, threats[0]):
            yield "unblockedFours", ply


def _completions(own: int) -> int:
    """The points that lie in five in a row whose other four hold these stones."""
    found = 0
    for step in STEPS:
        ahead, behind = [-1], [-1]  # by length, the points that so many stones follow or precede
        for distance in range(step, 5 * step, step):
            ahead.append(ahead[-1] & own >> distance)
            behind.append(behind[-1] & own << distance)
        for count in range(5):
            found |= ahead[count] & behind[4 - count]
    return found
